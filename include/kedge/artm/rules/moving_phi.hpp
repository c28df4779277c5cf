#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "kedge/artm/engine/rule.hpp"
#include "kedge/artm/engine/shares.hpp"

namespace kedge::detail {

/// Some non-zeros, with a copy of their shares before a step, and where they are after it.
template <Real Scalar>
struct Moves {
  std::vector<WordId> words;
  std::vector<Scalar> counts;
  std::vector<ShareUnit, LineAllocator<ShareUnit>> before;
  std::vector<const ShareUnit*> after;
};

struct AddMovesKernel {
  /// It takes those of the `own` words.
  template <class Simd, Real Scalar>
  KEDGE_INLINE static void run(ShareCode code, const Moves<Scalar>* moves, Range own, PaddedMatrix<Scalar>* tokens) {
    const Index units = code.units();
    const std::span<const WordId> words(moves->words);
    const PickedRows<Scalar> rows(*tokens, words);
    const auto is_own = [&](Index i) { return i < rows.count && at(words, i) >= own.begin && at(words, i) < own.end; };
    for (Index i = 0; i < rows.count; ++i) {
      if (const Index later = i + 3 * row_lead; is_own(later)) {
        Simd::prefetch(at(moves->after, later));
        Simd::prefetch(at(moves->after, later) + units - 1);
      }
      if (const Index later = i + row_lead; is_own(later)) {
        if (rows.width > longest_fetched_row<Scalar>) {
          ShareList<Scalar> list;  // NOLINT(*-member-init): written before it is read
          code.open<Simd>(at(moves->after, later), list);
          list.template fetch<Simd>(rows.row(later));
        } else {
          rows.template fetch<Simd>(later);
        }
      }
      if (is_own(i)) {
        code.add<Simd>(&at(moves->before, i * units), -at(moves->counts, i), tokens->data(at(words, i)));
        code.add<Simd>(at(moves->after, i), at(moves->counts, i), tokens->data(at(words, i)));
      }
    }
  }
};

/// A copy of Phi, in tokens, that follows the shares within a pass, which about halves the passes that training needs.
/// Documents are taken in turns, by their numbers, and it takes the moves of each turn before the next. Only the M-step
/// regularizes it.
template <Real Scalar>
class MovingPhi {
 public:
  static constexpr Index turns = 16;

  /// There will be so many `rounds` of turns in each block.
  MovingPhi(const Sweep<Scalar>& sweep, int rounds)
      : sweep_(sweep),
        code_(sweep.state.topics()),
        sizes_(sweep.state.sizes.unaryExpr([](double size) { return size > 0 ? size : unmoved_size; })),
        tokens_(*sweep.spare),
        cost_(safe_inverse<Scalar>(sizes_)),
        gained_(Row<double>::Zero(tokens_.cols())) {
    const PaddedMatrix<Scalar> sizes(sizes_);
    const ModalityIds modality_of = modality_ids_of(sweep.state.vocabulary);
    parallel_for(sweep.execution, tokens_.row_ranges(), [&](Range words) {
      for (Index w = words.begin; w < words.end; ++w) {
        multiply_entries(sweep.execution.kernels, sweep.state.phi.data(w), sizes.data(modality_of[w]), sizes.stride(),
                         tokens_.data(w));
      }
    });
    const Census& census = sweep.batch.census();
    if (sweep.batch.ranks().size > 1 && work_of(census.documents, census.nonzeros) <= block_work) {
      exchanges_left_ = turns * rounds;
      own_changes_ = {tokens_.rows(), tokens_.cols()};
    }
  }

  [[nodiscard]] const PaddedMatrix<Scalar>& tokens() const { return tokens_; }

  /// What makes Phi of those, modalities x topics.
  [[nodiscard]] const PaddedMatrix<Scalar>& cost() const { return cost_; }

  /// Makes room for the moves of so many non-zeros.
  void begin_turn(Index nonzeros) {
    moves_.words.resize(to_size(nonzeros));
    moves_.counts.resize(to_size(nonzeros));
    moves_.before.resize(std::max(moves_.before.size(), to_size(nonzeros * code_.units())));
    moves_.after.resize(to_size(nonzeros));
  }

  /// Before a step changes the shares of a document that follows `first` non-zeros of the turn.
  void watch(Index first, const Document<Scalar>& document, const ShareUnit* shares) {
    const Index units = code_.units();
    std::ranges::copy(document.words, moves_.words.begin() + first);
    std::ranges::copy(document.counts, moves_.counts.begin() + first);
    std::copy_n(shares, document.size() * units, moves_.before.begin() + first * units);
    for (Index i = 0; i < document.size(); ++i) {
      at(moves_.after, first + i) = shares + i * units;
    }
  }

  /// `gained` is the sum of the moves for each topic. It is empty if there were none.
  void end_turn(const Block<Scalar>& block, Row<double> gained) {
    gained.conservativeResizeLike(Row<double>::Zero(gained_.size()));
    add_turn(block, tokens_);
    if (exchanges_left_ > 0) {
      add_turn(block, own_changes_);
      exchange(gained);
    }
    gained_ += gained;
    for (Index t = 0; t < gained_.size(); ++t) {
      const double growth = std::max(1 + gained_[t] / sizes_.col(t).sum(), 0.5);
      for (Index m = 0; m < sizes_.rows(); ++m) {
        cost_(m, t) = static_cast<Scalar>(1 / (sizes_(m, t) * growth));
      }
    }
  }

  /// A rank without documents must still take part in every exchange.
  void finish() {
    while (exchanges_left_ > 0) {
      Row<double> gained = Row<double>::Zero(gained_.size());
      exchange(gained);
    }
  }

 private:
  /// A topic that no token is part of counts as so large that none moves it.
  static constexpr double unmoved_size = 1e18;

  /// Each thread has words of its own, and takes their moves in the order of the documents.
  void add_turn(const Block<Scalar>& block, PaddedMatrix<Scalar>& to) {
    const Ranges& tasks = block.word_tasks();
    const Index threads = std::min<Index>(threads_of(sweep_.execution), std::ssize(tasks));
    parallel_for(sweep_.execution, threads, [&](Index thread) {
      const WordId first = block.word(at(tasks, thread * std::ssize(tasks) / threads).begin);
      const WordId last = block.word(at(tasks, (thread + 1) * std::ssize(tasks) / threads - 1).end - 1);
      dispatch_narrow<AddMovesKernel, Scalar>(sweep_.execution.kernels, code_, &std::as_const(moves_),
                                              Range{first, last + 1}, &to);
    });
  }

  /// Ranks that share a corpus of one block take each other's moves, and so get the model of one process. On a larger
  /// corpus that would cost more than the pass.
  void exchange(Row<double>& gained) {
    sweep_.batch.ranks().sum(gained);
    PaddedMatrix<Scalar> all = own_changes_;
    sweep_.batch.ranks().sum(all);
    for (Index i = 0; i < all.rows() * all.stride(); ++i) {
      tokens_.data()[i] += all.data()[i] - std::exchange(own_changes_.data()[i], 0);
    }
    --exchanges_left_;
  }

  const Sweep<Scalar>& sweep_;
  ShareCode code_;
  Matrix<double> sizes_;
  PaddedMatrix<Scalar>& tokens_;
  PaddedMatrix<Scalar> cost_;
  Row<double> gained_;
  Moves<Scalar> moves_;
  Index exchanges_left_ = 0;
  PaddedMatrix<Scalar> own_changes_;
};

}  // namespace kedge::detail
