#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "kedge/regularizers/concepts.hpp"

namespace kedge {
namespace detail {

/// The largest few of the counts that it is shown. Ties go to the lower id.
template <Real Scalar>
class LargestCounts {
 public:
  struct Entry {
    Scalar count;
    Index id;

    [[nodiscard]] bool precedes(const Entry& other) const {
      return count != other.count ? count > other.count : id < other.id;
    }
  };

  explicit LargestCounts(Index most) : most_(most) {}

  void add(Entry entry) {
    if (entry.count <= 0) {
      return;
    }
    total_ += static_cast<double>(entry.count);
    if (std::ssize(heap_) == most_) {
      if (!entry.precedes(heap_.front())) {
        return;
      }
      std::pop_heap(heap_.begin(), heap_.end(), in_order);
      heap_.pop_back();
    }
    heap_.push_back(entry);
    std::push_heap(heap_.begin(), heap_.end(), in_order);
  }

  /// The last of the fewest that hold `mass` of the total, or else the last of all. It then starts afresh.
  Entry take_last_kept(double mass) {
    std::sort_heap(heap_.begin(), heap_.end(), in_order);
    Entry last{0, -1};
    double held = 0;
    for (const Entry& entry : heap_) {
      last = entry;
      held += static_cast<double>(entry.count);
      // Rounding must not let a mass of 1 cut the smallest.
      if (mass < 1 && held >= mass * total_) {
        break;
      }
    }
    heap_.clear();
    total_ = 0;
    return last;
  }

 private:
  static constexpr auto in_order = [](const Entry& a, const Entry& b) { return a.precedes(b); };

  Index most_;
  /// The smallest is at the front.
  std::vector<Entry> heap_;
  double total_ = 0;
};

}  // namespace detail

/// This regularizer leaves each topic a set number of words in each modality, or each word a set number of topics. It
/// keeps the fewest largest counts that hold the share `mass` of the tokens, but no more than `most` of them. For all
/// the others,
///
///     r_wt = -tau n_wt.
///
/// No R has this term, so the regularizer has no `value` member.
struct SpecifiedSparsity {
  /// The counts that are not kept lose this share. Raising it shrinks them more, and at 1 they become zeros. It must be
  /// given.
  double tau = detail::not_given;
  /// At most this many counts are kept. Raising it leaves more words in a topic, or more topics for a word.
  Index most = 20;
  /// Counts are kept until they hold this share of the tokens. Raising it keeps more of them, up to `most`.
  double mass = 0.99;
  /// Switching this on limits each word's topics, in place of each topic's words.
  bool per_word = false;

  /// Error messages use this name.
  static constexpr std::string_view name = "SpecifiedSparsity";
  /// The regularizer replaces the default smoothing of Phi, which would fill the zeros again.
  static constexpr bool is_prior = true;

  /// Looks at all the words once a pass, and returns the function that adds the term r to each block.
  template <Real Scalar>
  [[nodiscard]] detail::PhiTerm<Scalar> prepare_phi_term(PhiBlock<Scalar>& whole) const {
    return [*this, last_kept = per_word ? Entries<Scalar>() : last_kept_words(whole)](PhiBlock<Scalar>& block) {
      if (per_word) {
        cut_topics(block);
      } else {
        cut_words(last_kept, block);
      }
    };
  }

  /// Throws if a field is out of range.
  void check(const ModelShape& /*shape*/) const {
    detail::require_tau(name, tau);
    detail::require_at_least("SpecifiedSparsity.most", most, 1);
    detail::require(mass > 0 && mass <= 1, "SpecifiedSparsity.mass must be above 0 and at most 1, got ", mass);
  }

 private:
  template <Real Scalar>
  using Entries = std::vector<typename detail::LargestCounts<Scalar>::Entry>;

  /// Where the topics of a row's modality begin, in a table of modalities x topics.
  template <Real Scalar>
  static Index first_cell(const PhiBlock<Scalar>& block, Index row) {
    return block.vocabulary.modality_index(block.vocabulary.modality(block.first_word + row)) * block.counts.cols();
  }

  template <Real Scalar>
  [[nodiscard]] Entries<Scalar> last_kept_words(const PhiBlock<Scalar>& whole) const {
    const Index topics = whole.counts.cols();
    std::vector largest(whole.vocabulary.modalities().size() * detail::to_size(topics),
                        detail::LargestCounts<Scalar>(most));
    for (Index w = 0; w < whole.counts.rows(); ++w) {
      const Index first = first_cell(whole, w);
      for (Index t = 0; t < topics; ++t) {
        detail::at(largest, first + t).add({whole.counts(w, t), w});
      }
    }
    Entries<Scalar> last_kept(largest.size());
    std::ranges::transform(largest, last_kept.begin(), [&](auto& cell) { return cell.take_last_kept(mass); });
    return last_kept;
  }

  template <Real Scalar>
  void cut_words(const Entries<Scalar>& last_kept, PhiBlock<Scalar>& block) const {
    for (Index i = 0; i < block.counts.rows(); ++i) {
      const Index first = first_cell(block, i);
      for (Index t = 0; t < block.counts.cols(); ++t) {
        if (detail::at(last_kept, first + t).precedes({block.counts(i, t), block.first_word + i})) {
          cut(block, i, t);
        }
      }
    }
  }

  template <Real Scalar>
  void cut_topics(PhiBlock<Scalar>& block) const {
    detail::LargestCounts<Scalar> largest(most);
    for (Index i = 0; i < block.counts.rows(); ++i) {
      for (Index t = 0; t < block.counts.cols(); ++t) {
        largest.add({block.counts(i, t), t});
      }
      const auto last_kept = largest.take_last_kept(mass);
      for (Index t = 0; t < block.counts.cols(); ++t) {
        if (last_kept.precedes({block.counts(i, t), t})) {
          cut(block, i, t);
        }
      }
    }
  }

  template <Real Scalar>
  void cut(PhiBlock<Scalar>& block, Index row, Index topic) const {
    block.term(row, topic) -= static_cast<Scalar>(tau) * std::max(block.counts(row, topic), Scalar{0});
  }
};

}  // namespace kedge
