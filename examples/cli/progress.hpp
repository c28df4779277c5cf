#pragma once

#include <chrono>
#include <iomanip>
#include <optional>
#include <vector>

#include "commands.hpp"
#include "kedge/kedge.hpp"

namespace kedge::cli {

/// The observer of `kedge fit`. In a pipe it gives a line for each stage and pass; on a terminal passes share one
/// line, with the time left.
class Progress {
 public:
  Progress(Console console, bool quiet, std::optional<int> passes)
      : console_(console), quiet_(quiet), passes_(passes) {}
  ~Progress() { end_line(); }
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  template <class... Parts>
  void say(const Parts&... parts) {
    show(concat(std::fixed, std::setprecision(1), parts...), false);
  }

  void on_stage(Stage stage);
  Control operator()(const PassReport& pass);

  /// For after a pass, from when there is a model to save: an interrupt then stops the fit, and not the program.
  Control heed_interrupts();

  /// Ends a line that is being rewritten, so that other output can follow.
  void end_line();

 private:
  [[nodiscard]] double seconds() const;
  [[nodiscard]] std::optional<double> passes_left() const;
  void show(const std::string& text, bool will_be_rewritten);
  void show_diagnostics(const PassReport& pass, const Diagnostics& found);

  Console console_;
  bool quiet_;
  std::optional<int> passes_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double stage_start_ = 0;
  bool from_anchors_ = false;
  std::vector<double> perplexities_;
  int last_pass_ = 0;
  bool line_is_open_ = false;
};

}  // namespace kedge::cli
