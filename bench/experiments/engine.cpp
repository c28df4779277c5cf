// Whether the default algorithm keeps its quality with regularizers, online, in updates, with other priors, and where
// it switches to a short cut.

#include <cmath>
#include <functional>

#include "experiments.hpp"
#include "kedge/fit/fitting.hpp"
#include "kedge/kedge.hpp"
#include "support/judge.hpp"

namespace kedge::experiments {
namespace {

struct Task {
  std::string name;
  Index topics;
  Corpus<> corpus;
  Corpus<> train;
  test::Verdict usual{};

  [[nodiscard]] test::Verdict judged(const Model<>& model) const { return test::judge(corpus, model.phi()); }

  /// Perplexity in per cent above the default's, and NPMI less the default's.
  [[nodiscard]] std::string gap(const Model<>& model) const {
    const test::Verdict verdict = judged(model);
    return detail::concat(std::showpos, std::fixed, std::setprecision(1),
                          100 * (verdict.perplexity.value / usual.perplexity.value - 1), "% / ", std::setprecision(3),
                          verdict.npmi - usual.npmi);
  }

  template <class... Regularizers>
  [[nodiscard]] Model<> fitted(FitOptions options, const Regularizers&... regularizers) const {
    options.topics = topics;
    return fit(train, options, regularizers...);
  }
};

std::vector<Task> five_tasks(const Data& data) {
  std::vector<Task> tasks;
  for (const auto& [name, topics] :
       {std::pair{"20ng", 100}, {"kos", 30}, {"ap", 100}, {"googlenews", 100}, {"stackoverflow", 50}}) {
    const Corpus<> corpus = data.corpus(name);
    Task& task = tasks.emplace_back(Task{name, topics, corpus, test::part_of(corpus, false)});
    task.usual = task.judged(task.fitted({}));
  }
  print_header("", "20ng, 100", "kos, 30", "ap, 100", "googlenews, 100", "stackoverflow, 50");
  return tasks;
}

void print_for_each(const std::vector<Task>& tasks, const std::string& title,
                    const std::function<std::string(const Task&)>& cell) {
  print_row(title, cell(tasks[0]), cell(tasks[1]), cell(tasks[2]), cell(tasks[3]), cell(tasks[4]));
}

std::string scores(const test::Verdict& verdict) {
  return fixed(verdict.perplexity.value, 0) + " / " + fixed(verdict.npmi, 3);
}

using Make = std::function<Regularizers<>(double tau)>;
using Measure = std::function<double(const Task&, const Model<>&)>;

/// Perplexity and the measure at `tau`, and for plain EM at the tau that brings its measure closest.
std::string beside_plain(const Task& task, const Make& make, double tau, const Measure& measure) {
  const Model<> model = task.fitted({}, make(tau));
  const double goal = measure(task, model);
  std::optional<Model<>> closest;
  double factor = 32;
  for (int step = 0; step < 7; ++step, factor = std::sqrt(factor)) {
    const Model<> plain = task.fitted({.passes = 10, .leave_one_out = false}, make(tau));
    const double reached = measure(task, plain);
    if (!closest || std::abs(reached - goal) < std::abs(measure(task, *closest) - goal)) {
      closest = plain;
    }
    tau *= reached < goal ? std::sqrt(factor) : 1 / std::sqrt(factor);
  }
  const auto cell = [&](const Model<>& some) {
    return fixed(task.judged(some).perplexity.value, 0) + " at " + fixed(measure(task, some), 2);
  };
  return cell(model) + "; " + cell(closest.value_or(model));
}

Model<> half_and_update(const Task& task) {
  const std::vector<Index> order = detail::Random(1).permutation(task.train.documents());
  const auto middle = order.begin() + std::ssize(order) / 2;
  const Model<> half = fit(select_documents(task.train, std::vector(order.begin(), middle)), {.topics = task.topics});
  return update(half, select_documents(task.train, std::vector(middle, order.end())));
}

/// The default algorithm with its priors for training multiplied.
Matrix<> with_priors(const Corpus<>& train, const Matrix<>& start, double phi_factor, double theta_factor) {
  const detail::Collection<float> corpus(train);
  const FitOptions options{.topics = start.cols(), .execution = detail::resolve(Execution{}), .dealt_batches = 0};
  const detail::Census& census = corpus.census();
  detail::Method method = detail::choose_method(options, {}, {census, detail::scale_of(corpus, {}), census.tokens});
  method.least_priors.phi *= phi_factor;
  method.least_priors.theta *= theta_factor;
  detail::Training<float> training({start, {}}, {}, method, {}, detail::OnFailure::discard_state);
  training.keep_documents(corpus);
  training.follow_plan(corpus, [](const auto&) {}, [](const PassReport&) { return Continue; });
  return training.phi();
}

}  // namespace

void without_cliffs(const Data& data) {
  const std::vector<Task> tasks = five_tasks(data);
  const auto row = [&](const std::string& title, const FitOptions& options, const auto&... regularizers) {
    print_for_each(tasks, title, [&](const Task& task) { return task.gap(task.fitted(options, regularizers...)); });
  };
  print_for_each(tasks, "Defaults", [](const Task& task) { return scores(task.usual); });
  row("Plain EM", {.leave_one_out = false});
  row("Sparsing, decorrelation and topic selection at 1e-6", {}, SparsePhi{1e-6}, SparseTheta{1e-6},
      Decorrelation{1e-6}, TopicSelection{1e-6});
  row("`SmoothTheta` at 0.05", {}, SmoothTheta{0.05});
  row("Online, batches of 256", {.batch_size = 256});
  row("Online, batches of 1,000", {.batch_size = 1000});
  print_for_each(tasks, "Half, then `update`", [](const Task& task) { return task.gap(half_and_update(task)); });
  row("80 passes", {.passes = 80});
  for (const bool leaves_out : {true, false}) {
    print_for_each(tasks, leaves_out ? "Counts times 100" : "The same by plain EM", [&](const Task& task) {
      return task.gap(fit((task.train.to_sparse() * 100).eval(), {.topics = task.topics, .leave_one_out = leaves_out}));
    });
  }
}

void at_working_strength(const Data& data) {
  const std::vector<Task> tasks = five_tasks(data);
  const auto row = [&](const std::string& title, double tau, const auto& make, const Measure& measure) {
    const Make list = [&](double strength) -> Regularizers<> { return Regularizers<>().add(make(strength)); };
    print_for_each(tasks, title, [&](const Task& task) { return beside_plain(task, list, tau, measure); });
  };
  for (const double tau : {0.1, 0.5}) {
    row(
        detail::concat("`SparsePhi` ", tau, ", by zeros of Phi"), tau,
        [](double strength) { return SparsePhi{strength}; },
        [](const Task&, const Model<>& model) { return sparsity(model.phi()); });
  }
  row(
      "`SparseTheta` 0.2, by zeros of Theta", 0.2, [](double strength) { return SparseTheta{strength}; },
      [](const Task& task, const Model<>& model) {
        return sparsity(model.transform(test::part_of(task.corpus, true)));
      });
  row(
      "Relative decorrelation 0.05, by diversity", 0.05,
      [](double strength) { return Relative(Decorrelation{1}, {.tau = strength}); },
      [](const Task&, const Model<>& model) { return diversity(model); });
}

void grid_of_priors(const Data& data) {
  const std::vector<Task> tasks = five_tasks(data);
  for (const Index topics : {10, 100, 500}) {
    print_for_each(tasks, detail::concat("K = ", topics), [&](const Task& task) {
      const Matrix<> start = fit(task.train, {.topics = topics, .passes = 0}).phi();
      std::vector<double> all;
      for (const double phi_factor : {1.0, 0.3, 3.0}) {
        for (const double theta_factor : {1.0, 0.3, 3.0}) {
          all.push_back(
              test::judge(task.corpus, with_priors(task.train, start, phi_factor, theta_factor)).perplexity.value);
        }
      }
      return "+" + fixed(100 * (all.front() / std::ranges::min(all) - 1), 1) + "%";
    });
  }
}

void across_switches(const Data& data) {
  const std::vector<Task> tasks = five_tasks(data);
  const auto gap_between = [](Task task, const FitOptions& before, const FitOptions& after) {
    task.usual = task.judged(fit(task.train, before));
    return task.gap(fit(task.train, after));
  };
  print_for_each(tasks, "Anchors within groups at K = 257, against all at once at 256",
                 [&](const Task& task) { return gap_between(task, {.topics = 256}, {.topics = 257}); });
  print_for_each(tasks, "Shortlists at the least K that has them, against none", [&](const Task& task) {
    Index topics = 1;
    while (detail::em_defaults::shortlist(topics) == 0) {
      ++topics;
    }
    return detail::concat(topics, ": ", gap_between(task, {.topics = topics, .shortlist = 0}, {.topics = topics}));
  });

  const Corpus<> corpus = data.corpus("un");
  const Task large{"un", 0, corpus, test::part_of(corpus, false)};
  const auto dealt = [&](Index topics) {
    return gap_between(large, {.topics = topics, .dealt_batches = 0}, {.topics = topics});
  };
  print_header("un", "K = 20", "K = 100", "K = 200");
  print_row("Dealt batches, against whole passes", dealt(20), dealt(100), dealt(200));
}

}  // namespace kedge::experiments
