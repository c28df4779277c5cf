// How many topics are chosen, and what inference loses by its short cut where there are many.

#include <string>

#include "experiments.hpp"
#include "kedge/kedge.hpp"

namespace kedge::experiments {
namespace {

/// `corpus_of` takes the seed, which is also that of the choice.
void print_choices(const std::string& name, const auto& corpus_of) {
  constexpr std::uint64_t seeds = 3;
  std::string picks;
  double seconds = 0;
  for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
    const Corpus<> corpus = corpus_of(seed);
    const Stopwatch stopwatch;
    const Index topics = choose_topics(corpus, {}, {.seed = seed, .execution = {.threads = 1}}).topics;
    seconds += stopwatch.seconds() / seeds;
    picks += detail::concat(seed > 1 ? ", " : "", topics);
  }
  print_row(name, picks, fixed(seconds, 1));
}

void print_planted_choices(PlantOptions topics, SampleOptions documents, std::string_view remark = "") {
  print_choices(detail::concat(topics.topics, " planted, ", documents.documents, " documents of ", documents.length,
                               " tokens", remark),
                [&](std::uint64_t seed) {
                  topics.seed = documents.seed = seed;
                  return Corpus<>(sample_corpus(plant_topics(topics), documents).counts);
                });
}

}  // namespace

void chosen_sizes(const Data& data) {
  print_header("Corpus", "Picks", "Seconds");
  for (const SampleOptions& documents : {SampleOptions{1000, 150}, SampleOptions{8000, 15}}) {
    for (const Index topics : {5, 12, 30}) {
      print_planted_choices({.topics = topics}, documents);
    }
  }
  print_planted_choices({.topics = 30}, {4000, 15});
  print_planted_choices({.topics = 12, .concentration = 0.5}, {.length = 150, .alpha = 0.5}, ", overlapping much");
  print_choices("de-news", [&](std::uint64_t /*seed*/) { return data.news_in_order(); });
  for (const char* name : {"stackoverflow", "kos", "ap"}) {
    print_choices(name, [&](std::uint64_t /*seed*/) { return data.corpus(name); });
  }
}

void inference_by_shortlist(const Data& data) {
  print_header("Corpus, K", "l1 distance of Theta: mean, greatest", "Same main topic", "Perplexity",
               "Without a shortlist");
  for (const char* name : {"20ng", "nips"}) {
    const Split<> split = split_documents(data.corpus(name));
    for (const Index topics : {300, 1000}) {
      const Model<> model = fit(split.train, {.topics = topics});
      Inference inference = model.inference();
      inference.shortlist = 0;
      const Model<> exact = model.with_inference(inference);
      const Matrix<> theta = model.transform(split.test);
      const Matrix<> exact_theta = exact.transform(split.test);
      const Eigen::VectorXf distances = (theta - exact_theta).cwiseAbs().rowwise().sum();
      const auto agreeing = std::ranges::count_if(detail::ids_in({0, theta.rows()}), [&](Index d) {
        return detail::likeliest(theta, d) == detail::likeliest(exact_theta, d);
      });
      print_row(detail::concat(name, ", ", topics), fixed(distances.mean(), 3) + ", " + fixed(distances.maxCoeff(), 2),
                fixed(100 * static_cast<double>(agreeing) / static_cast<double>(theta.rows()), 1) + '%',
                fixed(perplexity(model, split.test).value, 1), fixed(perplexity(exact, split.test).value, 1));
    }
  }
}

}  // namespace kedge::experiments
