// Finds the joints in documents that were glued from texts with different labels.

#include <algorithm>

#include "experiments.hpp"
#include "kedge/corpus/sequences.hpp"
#include "kedge/corpus/split.hpp"
#include "kedge/fit.hpp"
#include "kedge/tokens/best_path.hpp"
#include "kedge/tokens/moving_product.hpp"
#include "kedge/tokens/moving_sum.hpp"
#include "kedge/tokens/segmentation.hpp"
#include "kedge/tokens/token_topics.hpp"

namespace kedge::experiments {
namespace {

struct Glued {
  std::vector<std::vector<Index>> words;
  std::vector<std::vector<Segment>> parts;
};

/// In their order if that was kept, and otherwise shuffled.
std::vector<Index> tokens_of(const Corpus<>& corpus, Index d, detail::Random& random) {
  std::vector<Index> words;
  if (corpus.order().is_sequence()) {
    for (Index i = 0; i < corpus.order().size(d); ++i) {
      words.push_back(corpus.order().at(d, i).words.front());
    }
    return words;
  }
  const Document<> document = corpus.document(d);
  for (std::size_t i = 0; i < document.words.size(); ++i) {
    words.insert(words.end(), static_cast<std::size_t>(document.counts[i]), document.words[i]);
  }
  return detail::picked(words, random.permutation(std::ssize(words)));
}

/// Each document has four texts of 30 to 400 tokens, and no two neighbours have the same label.
Glued glue(const Corpus<>& texts) {
  detail::Random random(1);
  Glued glued{.words = decltype(Glued::words)(300), .parts = decltype(Glued::parts)(300)};
  for (std::size_t d = 0; d < glued.words.size(); ++d) {
    for (std::string label; glued.parts[d].size() < 4;) {
      const Index row = random.below(texts.documents());
      const std::vector<Index> words = tokens_of(texts, row, random);
      if (words.size() >= 30 && words.size() <= 400 && detail::at(texts.info().labels, row) != label) {
        label = detail::at(texts.info().labels, row);
        const Index begin = std::ssize(glued.words[d]);
        glued.parts[d].push_back({begin, begin + std::ssize(words)});
        glued.words[d].insert(glued.words[d].end(), words.begin(), words.end());
      }
    }
  }
  return glued;
}

/// Beeferman's Pk, Pevzner and Hearst's WindowDiff, and the segments in a document. The window is half a true segment.
std::string boundary_errors(const Glued& glued, const std::vector<std::vector<Segment>>& found) {
  double pk = 0;
  double window_diff = 0;
  double count = 0;
  for (std::size_t d = 0; d < found.size(); ++d) {
    const Index size = std::ssize(glued.words[d]);
    const Index window = size / (2 * std::ssize(glued.parts[d]));
    for (Index i = 0; i + window < size; ++i) {
      const auto is_within = [&](const Segment& segment) { return segment.begin > i && segment.begin <= i + window; };
      const auto expected = std::ranges::count_if(glued.parts[d], is_within);
      const auto actual = std::ranges::count_if(found[d], is_within);
      pk += (expected == 0) != (actual == 0) ? 1 / static_cast<double>(size - window) : 0;
      window_diff += expected != actual ? 1 / static_cast<double>(size - window) : 0;
    }
    count += static_cast<double>(found[d].size());
  }
  const auto documents = static_cast<double>(found.size());
  return fixed(pk / documents, 3) + " / " + fixed(window_diff / documents, 3) + " / " + fixed(count / documents, 1);
}

class Trial {
 public:
  explicit Trial(const Split<>& split)
      : model_(fit(split.train, {.topics = 20})),
        glued_(glue(split.test)),
        counts_(counts_in_order(glued_.words, model_.words())) {}

  [[nodiscard]] std::string errors_with(const TokenFunctors<>& functors) const {
    return boundary_errors(glued_, segments(model_, counts_, {}, functors));
  }

 private:
  Model<> model_;
  Glued glued_;
  Counts<> counts_;
};

}  // namespace

void glued_documents(const Data& data) {
  const Newsgroups groups = data.newsgroups({""});
  DocumentInfo info;
  for (const double label : groups.labels) {
    info.labels.push_back(detail::concat(label));
  }
  const Trial messages(split_documents(Corpus<>(groups.corpus, {}, info), {.test_share = 0.3}));
  const Trial news(split_documents(data.news_in_order(), {.test_share = 0.3}));
  print_header("Functor", "20ng", "de-news");
  const auto print = [&](const std::string& name, const auto& functor) {
    const TokenFunctors<> list = TokenFunctors<>().add(functor);
    print_row(name, messages.errors_with(list), news.errors_with(list));
  };
  print("None: each token's likeliest topic", TokenFunctors<>());
  print("No boundary at all", BestPath{.change_cost = 1e9});
  print("`MovingProduct`", MovingProduct{});
  print("`MovingSum`, tau 1", MovingSum{1});
  print("The same with a window of 60", MovingSum{1, 60});
  print("`Segmentation`", Segmentation{});
  print("The same with a window of 30 and a threshold of 0.2", Segmentation{30, 0.2});
  print("`BestPath`", BestPath{});
}

}  // namespace kedge::experiments
