#include "signals.hpp"

#include <pthread.h>

#include <atomic>
#include <cerrno>

#include "kedge/core/os/writing.hpp"

namespace kedge::cli {
namespace {

pthread_t writing_thread;
sigset_t ignored_at_start;
std::atomic<bool> defers_sigint = false;
std::atomic<bool> defers_sigterm = false;
std::atomic<int> deferred = 0;
std::atomic<bool> pipe_broke = false;

void end_by(int signal) {
  remove_drafts();
  static_cast<void>(std::signal(signal, SIG_DFL));
  static_cast<void>(std::raise(signal));
}

extern "C" void on_signal(int signal) {
  const int saved_errno = errno;
  const bool can_defer = (signal == SIGTERM && defers_sigterm) || (signal == SIGINT && defers_sigint && deferred == 0);
  if (signal == SIGPIPE || signal == SIGXFSZ) {
    pipe_broke = pipe_broke || signal == SIGPIPE;
  } else if (pthread_equal(pthread_self(), writing_thread) == 0) {
    // There it cannot come in the middle of a change to the drafts.
    pthread_kill(writing_thread, signal);
  } else if (can_defer) {
    deferred = signal;
  } else if (sigismember(&ignored_at_start, signal) == 0) {  // as nohup and a script's & arrange
    end_by(signal);
  }
  errno = saved_errno;
}

}  // namespace

SignalHandlers::SignalHandlers() {
  writing_thread = pthread_self();
  defer_interrupts(false);
  deferred = 0;
  pipe_broke = false;
  sigemptyset(&ignored_at_start);
  struct sigaction action{};
  action.sa_handler = on_signal;
  action.sa_flags = SA_RESTART;
  sigfillset(&action.sa_mask);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    sigaction(numbers[i], nullptr, &saved_[i]);
    if (saved_[i].sa_handler == SIG_IGN) {
      sigaddset(&ignored_at_start, numbers[i]);
    }
    sigaction(numbers[i], &action, nullptr);
  }
}

SignalHandlers::~SignalHandlers() {
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    sigaction(numbers[i], &saved_[i], nullptr);
  }
}

void defer_interrupts(bool is_on) { defers_sigint = defers_sigterm = is_on; }
void allow_termination() { defers_sigterm = false; }
int deferred_interrupt() { return deferred; }
bool is_pipe_broken() { return pipe_broke; }
void forget_broken_pipe() { pipe_broke = false; }

}  // namespace kedge::cli
