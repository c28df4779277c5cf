#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "kedge/corpus/renumbering.hpp"

namespace kedge {
namespace detail {

/// The windows that hold each of some words. All the text's windows are numbered in turn, so those are a few ranges.
class WordWindows {
 public:
  WordWindows(const TokenOrder& order, const std::vector<bool>& is_wanted, Index window) : ranges_(is_wanted.size()) {
    for (Index d = 0; d < order.documents(); ++d) {
      const Index windows = std::max<Index>(1, order.size(d) - window + 1);
      for (Index i = 0; i < order.size(d); ++i) {
        for (const WordId word : order.at(d, i).words) {
          if (word >= 0 && at(is_wanted, word)) {
            add({windows_ + std::max<Index>(0, i - window + 1), windows_ + std::min(windows, i + 1)},
                at(ranges_, word));
          }
        }
      }
      windows_ += windows;
    }
  }

  [[nodiscard]] bool has(Index word) const { return !at(ranges_, word).empty(); }

  /// The NPMI of each two of these words, and of each with itself.
  [[nodiscard]] Matrix<double> npmi(const std::vector<Index>& words) const {
    constexpr double epsilon = 1e-12;
    const Index size = std::ssize(words);
    Matrix<double> shares(size, size);
    Matrix<double> scores(size, size);
    for (Index i = 0; i < size; ++i) {
      for (Index j = i; j >= 0; --j) {
        shares(i, j) = share_with_both(at(words, i), at(words, j));
        const double both = shares(i, j) + epsilon;
        scores(i, j) = scores(j, i) = std::log(both / (shares(i, i) * shares(j, j))) / -std::log(both);
      }
    }
    return scores;
  }

 private:
  static void add(Range windows, Ranges& ranges) {
    if (!ranges.empty() && ranges.back().end >= windows.begin) {
      ranges.back().end = windows.end;
    } else {
      ranges.push_back(windows);
    }
  }

  [[nodiscard]] double share_with_both(Index first, Index second) const {
    Index both = 0;
    auto a = at(ranges_, first).begin();
    auto b = at(ranges_, second).begin();
    while (a != at(ranges_, first).end() && b != at(ranges_, second).end()) {
      both += std::max<Index>(0, std::min(a->end, b->end) - std::max(a->begin, b->begin));
      ++(a->end < b->end ? a : b);
    }
    return static_cast<double>(both) / static_cast<double>(windows_);
  }

  std::vector<Ranges> ranges_;
  Index windows_ = 0;
};

/// `score` makes a topic's score from the NPMI of its top words.
template <Real Scalar>
WindowCoherence window_coherence(const Model<Scalar>& model, const Corpus<Scalar>& text, const WindowOptions& options,
                                 Index usual_window, FunctionRef<double(const Matrix<double>&)> score) {
  const Index window = options.window.value_or(usual_window);
  require_at_least("window", window, 2);
  require(options.top >= 2 && options.top <= 1000, "top must be from 2 to 1000, got ", options.top);
  require_sequence(text.order(), "coherence over windows");
  std::vector<std::vector<Index>> top_words(to_size(model.topics()));
  std::vector<bool> is_top(to_size(model.words()));
  for (Index t = 0; t < model.topics(); ++t) {
    for (const TopWord& word : model.top_words(t, options.top)) {
      at(top_words, t).push_back(word.id);
      at(is_top, word.id) = true;
    }
  }
  const WordWindows windows(align(text, model.vocabulary(), model.words()).counts.order(), is_top, window);
  Eigen::VectorXd scores(model.topics());
  parallel_for(resolve(options.execution), model.topics(), [&](Index t) {
    std::vector<Index>& words = at(top_words, t);
    std::erase_if(words, [&](Index word) { return !windows.has(word); });
    scores[t] = words.size() < 2 ? 0 : score(windows.npmi(words));
  });
  std::vector<Index> absent = ids_in({0, model.words()});
  std::erase_if(absent, [&](Index word) { return !at(is_top, word) || windows.has(word); });
  return {with_mean(std::move(scores)), std::move(absent)};
}

}  // namespace detail

template <Real Scalar>
WindowCoherence c_npmi(const Model<Scalar>& model, const AnyDocuments<Scalar>& text, const WindowOptions& options) {
  return detail::window_coherence(model, detail::to_corpus<Scalar>(text), options, 10, [](const Matrix<double>& npmi) {
    return (npmi.sum() - npmi.trace()) / static_cast<double>(npmi.rows() * (npmi.rows() - 1));
  });
}

template <Real Scalar>
WindowCoherence c_v(const Model<Scalar>& model, const AnyDocuments<Scalar>& text, const WindowOptions& options) {
  return detail::window_coherence(model, detail::to_corpus<Scalar>(text), options, 110, [](const Matrix<double>& npmi) {
    const Eigen::RowVectorXd whole = npmi.colwise().sum();
    double sum = 0;
    for (Index i = 0; i < npmi.rows(); ++i) {
      const double lengths = npmi.row(i).norm() * whole.norm();
      sum += lengths > 0 ? npmi.row(i).dot(whole) / lengths : 0;
    }
    return sum / static_cast<double>(npmi.rows());
  });
}

}  // namespace kedge
