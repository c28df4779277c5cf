#include <atomic>
#include <functional>
#include <sstream>

#include "kedge/corpus/synthetic.hpp"
#include "kedge/fit.hpp"
#include "kedge/report/report.hpp"
#include "kedge/scores/perplexity.hpp"
#include "support/testing.hpp"

namespace kedge::test {
namespace {

struct GivenUp {};

std::atomic<Index>& polls_left() {
  static std::atomic<Index> left;
  return left;
}

void count_down() {
  if (polls_left()-- <= 0) {
    throw GivenUp();
  }
}

}  // namespace

TEST_CASE("a poll that throws ends a call early, midway or late, and one that does not changes nothing", "[fit]") {
  const Counts<> counts = sample_corpus(plant_topics({.words = 200, .topics = 4}), {.documents = 600}).counts;
  const Model<> model = fit(counts, {.topics = 4});
  const Execution polled{.threads = 2, .poll = count_down};
  const std::vector<std::function<double(const Execution&)>> calls{
      [&](const Execution& execution) { return fit(counts, {.topics = 4, .execution = execution}).phi()(0, 0); },
      [&](const Execution& execution) { return update(model, counts, {.execution = execution}).phi()(0, 0); },
      [&](const Execution& execution) { return model.transform(counts, {execution})(0, 0); },
      [&](const Execution& execution) { return perplexity(model, counts, execution).value; },
      [&](const Execution& execution) {
        std::ostringstream page;
        write_report(page, model, counts, {.execution = execution});
        return static_cast<double>(page.view().size());
      }};
  for (const auto& call : calls) {
    constexpr Index plenty = 1'000'000;
    polls_left() = plenty;
    CHECK(call(polled) == call({}));
    const Index polls = plenty - polls_left();
    CHECK(polls > 10);
    for (const Index allowed : {Index{0}, polls / 2, polls - 1}) {
      polls_left() = allowed;
      CHECK_THROWS_AS(call(polled), GivenUp);
    }
  }
}

}  // namespace kedge::test
