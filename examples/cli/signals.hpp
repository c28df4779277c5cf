#pragma once

// The one place that handles signals.

#include <array>
#include <csignal>

namespace kedge::cli {

/// While it lives, a signal that ends the program first removes the drafts of its files. A closed pipe or a limit on a
/// file's size only makes the write fail.
class SignalHandlers {
 public:
  SignalHandlers();
  ~SignalHandlers();
  SignalHandlers(const SignalHandlers&) = delete;
  SignalHandlers& operator=(const SignalHandlers&) = delete;

 private:
  static constexpr std::array numbers{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU, SIGPIPE, SIGXFSZ};

  std::array<struct sigaction, numbers.size()> saved_{};
};

/// While this is on, SIGINT and SIGTERM only ask for a stop. A SIGINT after that still ends the program.
void defer_interrupts(bool is_on);

/// Lets SIGTERM end the program again, until the next `defer_interrupts`. For work that may wait for ever.
void allow_termination();

/// The signal that has asked for a stop, or 0.
int deferred_interrupt();

/// Whether a write has found that its pipe's reader is gone.
bool is_pipe_broken();
void forget_broken_pipe();

}  // namespace kedge::cli
