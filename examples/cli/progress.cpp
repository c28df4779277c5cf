#include "progress.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "signals.hpp"

namespace kedge::cli {

void Progress::on_stage(Stage stage) {
  say(to_string(stage));
  stage_start_ = seconds();
  from_anchors_ = from_anchors_ || stage == Stage::recovery;
  perplexities_.clear();
  if (stage == Stage::pruning) {
    passes_ = 0;
  }
}

Control Progress::operator()(const PassReport& pass) {
  defer_interrupts(true);
  perplexities_.push_back(pass.perplexity);
  last_pass_ = pass.pass;
  std::string text = pass.fast ? concat("pass ", pass.pass, ": fast")
                               : concat("pass ", pass.pass, ": training perplexity ", std::fixed, std::setprecision(1),
                                        pass.perplexity);
  if (pass.pruned_entries > 0) {
    text += concat(", pruned ", pass.pruned_entries, " entries");
  }
  if (const auto left = passes_left(); left && console_.log_is_terminal) {
    const double pace = (seconds() - stage_start_) / static_cast<double>(perplexities_.size());
    text += concat(", about ", std::lround(std::ceil(*left * pace)), " s left");
  }
  show(text, console_.log_is_terminal);
  if (pass.diagnostics) {
    show_diagnostics(pass, *pass.diagnostics);
  }
  return heed_interrupts();
}

Control Progress::heed_interrupts() {
  defer_interrupts(true);
  if (deferred_interrupt() == 0) {
    return Continue;
  }
  // Whatever sent SIGTERM will not wait long: mpirun gives its ranks a second.
  if (deferred_interrupt() == SIGTERM) {
    return StopNow;
  }
  say("finishing the model; a further Ctrl-C gives it up");
  return Stop;
}

void Progress::end_line() {
  if (std::exchange(line_is_open_, false)) {
    console_.log << '\n';
  }
}

double Progress::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

// Without a set number of passes, the gain of each is taken to go on shrinking at its latest rate.
std::optional<double> Progress::passes_left() const {
  const std::size_t made = perplexities_.size();
  if (passes_) {
    return *passes_ > last_pass_ ? std::optional<double>(*passes_ - last_pass_) : std::nullopt;
  }
  if (made < 3) {
    return std::nullopt;
  }
  const double earlier = std::abs(perplexities_[made - 2] / perplexities_[made - 3] - 1);
  const double later = std::abs(perplexities_[made - 1] / perplexities_[made - 2] - 1);
  if (!std::isfinite(earlier) || !(later < earlier) || later == 0) {
    return std::nullopt;
  }
  // About where a fit stops. Random topics go on to much smaller gains.
  const double last_gain = from_anchors_ ? 1e-2 : 2e-4;
  constexpr double most_left = 500;
  return std::clamp(1 + std::log(last_gain / later) / std::log(later / earlier), 1.0, most_left);
}

void Progress::show(const std::string& text, bool will_be_rewritten) {
  if (quiet_) {
    return;
  }
  if (!will_be_rewritten) {
    end_line();
  }
  console_.log << concat(line_is_open_ ? "\r\x1b[K" : "", std::fixed, std::setprecision(2), std::setw(7), seconds(),
                         " s  ", text, will_be_rewritten ? "" : "\n")
               << std::flush;
  line_is_open_ = will_be_rewritten;
}

void Progress::show_diagnostics(const PassReport& pass, const Diagnostics& found) {
  end_line();
  console_.log << concat("           pass ", pass.pass, ": L + R ", std::setprecision(10), found.objective,
                         std::setprecision(3), ", revived ", found.revived_entries, ", least entry ", found.least_entry,
                         ", zero probabilities ", pass.zero_probabilities, ", least peak ", found.least_peak,
                         ", bound gain ", found.bound_gain, '\n');
}

}  // namespace kedge::cli
