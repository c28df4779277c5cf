#pragma once

#include <chrono>
#include <iomanip>
#include <ostream>

#include "kedge/fit/options.hpp"
#include "kedge/model/report.hpp"

namespace kedge::cli {

/// The observer of `kedge fit`: a line for each stage and pass, with the time since the start.
class Progress {
 public:
  Progress(std::ostream& log, bool quiet) : log_(&log), quiet_(quiet) {}

  template <class... Parts>
  void say(const Parts&... parts) const {
    if (!quiet_) {
      const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
      *log_ << detail::concat(std::fixed, std::setprecision(2), std::setw(7), elapsed.count(), " s  ",
                              std::setprecision(1), parts..., '\n');
    }
  }

  void on_stage(Stage stage) const { say(to_string(stage)); }

  void operator()(const PassReport& pass) const {
    const std::string pruned =
        pass.pruned_entries > 0 ? detail::concat(", pruned ", pass.pruned_entries, " entries") : "";
    if (pass.fast) {
      say("pass ", pass.pass, ": fast");
    } else {
      say("pass ", pass.pass, ": training perplexity ", pass.perplexity, pruned);
    }
    if (const auto& found = pass.diagnostics) {
      *log_ << detail::concat("           pass ", pass.pass, ": L + R ", std::setprecision(10), found->objective,
                              std::setprecision(3), ", revived ", found->revived_entries, ", least entry ",
                              found->least_entry, ", zero probabilities ", pass.zero_probabilities, ", least peak ",
                              found->least_peak, ", bound gain ", found->bound_gain, '\n');
    }
  }

 private:
  std::ostream* log_;
  bool quiet_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace kedge::cli
