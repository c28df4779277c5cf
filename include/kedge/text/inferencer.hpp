#pragma once

// One raw text in, its topics out. Needs ICU: link kedge::text.

#include <memory>
#include <numeric>
#include <optional>
#include <string_view>
#include <vector>

#include "kedge/model/model.hpp"
#include "kedge/text/options.hpp"

namespace kedge {

/// The options of a `TextInferencer`.
struct TextInferencerOptions {
  /// If the model's text had its HTML taken out, a text with HTML needs this. `text_of_html()` is such a function.
  decltype(TextOptions::html_parser) html_parser{};
  /// A model of stems needs this. `snowball_stemmer()` is such a function.
  decltype(TextOptions::stemmer) stemmer{};
  /// Only the vector kernels matter here.
  Execution execution{};
};

namespace detail {

/// One text in a model's words.
struct CountedText {
  /// In increasing order.
  std::vector<WordId> words;
  std::vector<float> counts;
  /// The same with its transactions, if the model's texts had them.
  std::optional<Counts<>> transactions;
};

class TextCounter;
using OwnTextCounter = std::unique_ptr<TextCounter, void (*)(TextCounter*)>;

OwnTextCounter text_counter(const Vocabulary& vocabulary, const TextInferencerOptions& options);

/// The result holds until the next call.
const CountedText& count_text(TextCounter& counter, std::string_view text);

}  // namespace detail

/// Finds the topics of one raw text at a time, as a service must. Make one for each thread, and keep it, since it
/// remembers up to 4 MB of the words that it has met. Include `kedge/text/inferencer.hpp`, and link `kedge::text`.
///
/// @include text_inferencer.cpp
template <Real Scalar = float>
class TextInferencer {
 public:
  /// Takes the model's whole recipe for text. Throws if its words have no spellings, or need a stemmer that is missing.
  explicit TextInferencer(const Model<Scalar>& model, const TextInferencerOptions& options = {})
      : model_(model),
        execution_{1, options.execution.kernels, options.execution.max_memory_gib},
        inferencer_(model.inferencer(execution_)),
        counter_(detail::text_counter(model.vocabulary(), options)) {}

  /// Returns the row of Theta that `Model::transform()` gives for this text, read with `TextOptions::like()`. Any
  /// covariates get their average prior. Throws if the text is not UTF-8.
  Eigen::Matrix<Scalar, 1, Eigen::Dynamic> operator()(std::string_view text) {
    const detail::CountedText& counted = detail::count_text(*counter_, text);
    counts_.assign(counted.counts.begin(), counted.counts.end());
    if (counted.transactions) {
      return model_.transform(*counted.transactions, {.execution = execution_});
    }
    Eigen::Matrix<Scalar, 1, Eigen::Dynamic> theta(model_.topics());
    inferencer_.infer({counted.words, counts_}, {theta.data(), detail::to_size(theta.size())});
    return theta;
  }

  /// Returns how many tokens of the last text the model knows. With none, its topics were only the prior.
  [[nodiscard]] double known_tokens() const { return std::accumulate(counts_.begin(), counts_.end(), 0.0); }

 private:
  Model<Scalar> model_;
  Execution execution_;
  Inferencer<Scalar> inferencer_;
  detail::OwnTextCounter counter_;
  std::vector<Scalar> counts_;
};

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/text/impl/inferencer.hpp"
#endif
