#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "kedge/artm/engine/rule.hpp"
#include "kedge/artm/rules/leave_out_kernel.hpp"

namespace kedge::detail {

template <class Layout>
struct AddMovesKernel {
  /// There are moves for each of the `words`, and it takes those of the `own` ones.
  template <class Simd, Real Scalar>
  KEDGE_INLINE static void run(std::span<const WordId> words, Moves<Scalar> all, Range own,
                               const PaddedMatrix<Scalar>* cost, ModalityIds modality_of, PaddedMatrix<Scalar>* phi) {
    constexpr Index ahead = 8;
    const auto is_own = [&](Index i) {
      return i < std::ssize(words) && at(words, i) >= own.begin && at(words, i) < own.end;
    };
    for (Index i = 0; i < std::ssize(words); ++i) {
      if (is_own(i + ahead)) {
        fetch<Simd>(all.from((i + ahead) * Layout::moves), phi->data(at(words, i + ahead)), phi->stride());
      }
      if (!is_own(i)) {
        continue;
      }
      const Moves<Scalar> moves = all.from(i * Layout::moves);
      Places<Scalar, Layout::units> amounts;  // NOLINT(*-member-init): written before it is read
      KEDGE_UNROLL
      for (Index place = 0; place < Layout::moves; place += Simd::lanes) {
        typename Simd::Vector costs;
        read_places<Simd, Layout>(cost->data(modality_of[at(words, i)]), moves.topics, place, costs);
        Simd::at(amounts.at(place)) = costs * Simd::at(moves.tokens + place);
      }
      add_places<Simd, Layout, Layout::moves>(amounts.at(0), moves.topics, phi->data(at(words, i)));
    }
  }

 private:
  template <class Simd, Real Scalar>
  KEDGE_INLINE static void fetch(Moves<Scalar> moves, const Scalar* row, Index width) {
    if (Layout::is_listed && width > longest_fetched_row<Scalar>) {
      for (Index place = 0; place < Layout::places; ++place) {
        Simd::prefetch(row + moves.topics[place]);
      }
      return;
    }
    for (Index k = 0; k < width; k += PaddedMatrix<Scalar>::line) {
      Simd::prefetch(row + k);
    }
  }
};

/// A copy of Phi that follows the shares within a pass, which about halves the passes that training needs. Documents
/// are taken in turns, by their numbers, and Phi takes the moves of each turn before the next. Only the M-step
/// regularizes it.
template <Real Scalar>
class MovingPhi {
 public:
  static constexpr Index turns = 16;

  /// `cost` is what a token adds to Phi, modalities x topics. There will be so many `rounds` of turns in each block.
  MovingPhi(const Sweep<Scalar>& sweep, const PaddedMatrix<Scalar>& cost, int rounds)
      : sweep_(sweep),
        cost_(cost),
        code_(cost.cols()),
        modality_of_(modality_ids_of(sweep.state.vocabulary)),
        phi_(*sweep.spare),
        scales_(PaddedMatrix<Scalar>::constant(1, phi_.cols(), 1)),
        gained_(Row<double>::Zero(phi_.cols())) {
    parallel_for(sweep.execution, phi_.row_ranges(), [&](Range words) {
      std::copy(sweep.state.phi.data(words.begin), sweep.state.phi.data(words.end), phi_.data(words.begin));
    });
    const Census& census = sweep.batch.census();
    if (sweep.batch.ranks().size > 1 && work_of(census.documents, census.nonzeros) <= block_work) {
      exchanges_left_ = turns * rounds;
      own_changes_ = {phi_.rows(), phi_.cols()};
    }
  }

  [[nodiscard]] const PaddedMatrix<Scalar>& phi() const { return phi_; }

  /// What each topic's column must be multiplied by to sum to 1 again, as one row.
  [[nodiscard]] const PaddedMatrix<Scalar>& scales() const { return scales_; }

  /// Makes room for the moves of these rows of a block.
  void begin_turn(const Block<Scalar>& block, std::span<const Index> rows) {
    starts_.clear();
    words_.clear();
    for (const Index row : rows) {
      starts_.push_back(std::ssize(words_));
      const std::span<const WordId> words = block.counts().document(row).words;
      words_.insert(words_.end(), words.begin(), words.end());
    }
    if (const std::size_t size = words_.size() * to_size(code_.moves()); size > moved_tokens_.size()) {
      moved_tokens_.assign(size + size / 8, 0);
      moved_topics_.assign(code_.is_listed() ? moved_tokens_.size() : 0, 0);
    }
  }

  /// For the i-th of those rows.
  [[nodiscard]] Moves<Scalar> moves_of(Index i) { return moves().from(at(starts_, i) * code_.moves()); }

  /// `gained` is the sum of the moves for each topic. It is empty if there were none.
  void end_turn(const Block<Scalar>& block, Row<double> gained) {
    gained.conservativeResizeLike(Row<double>::Zero(gained_.size()));
    add_turn(block, phi_);
    if (exchanges_left_ > 0) {
      add_turn(block, own_changes_);
      exchange(gained);
    }
    gained_ += gained;
    for (Index t = 0; t < gained_.size(); ++t) {
      const double size = sweep_.state.sizes.col(t).sum();
      scales_(0, t) = static_cast<Scalar>(size > 0 ? size / std::max(size + gained_[t], size / 2) : 1);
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
  [[nodiscard]] Moves<Scalar> moves() {
    return {moved_tokens_.data(), code_.is_listed() ? moved_topics_.data() : nullptr};
  }

  /// Each thread has words of its own, and takes their moves in the order of the documents.
  void add_turn(const Block<Scalar>& block, PaddedMatrix<Scalar>& to) {
    const Ranges& tasks = block.word_tasks();
    const Index threads = std::min<Index>(threads_of(sweep_.execution), std::ssize(tasks));
    parallel_for(sweep_.execution, threads, [&](Index thread) {
      const WordId first = block.word(at(tasks, thread * std::ssize(tasks) / threads).begin);
      const WordId last = block.word(at(tasks, (thread + 1) * std::ssize(tasks) / threads - 1).end - 1);
      dispatch_layout<AddMovesKernel, Scalar>(sweep_.execution.kernels, code_, std::span<const WordId>(words_), moves(),
                                              Range{first, last + 1}, &cost_, modality_of_, &to);
    });
  }

  /// Ranks that share a corpus of one block take each other's moves, and so get the model of one process. On a larger
  /// corpus that would cost more than the pass.
  void exchange(Row<double>& gained) {
    sweep_.batch.ranks().sum(gained);
    PaddedMatrix<Scalar> all = own_changes_;
    sweep_.batch.ranks().sum(all);
    for (Index i = 0; i < all.rows() * all.stride(); ++i) {
      phi_.data()[i] += all.data()[i] - std::exchange(own_changes_.data()[i], 0);
    }
    --exchanges_left_;
  }

  const Sweep<Scalar>& sweep_;
  const PaddedMatrix<Scalar>& cost_;
  ShareCode code_;
  ModalityIds modality_of_;
  PaddedMatrix<Scalar>& phi_;
  PaddedMatrix<Scalar> scales_;
  Row<double> gained_;
  /// For one turn.
  std::vector<Index> starts_;
  std::vector<WordId> words_;
  std::vector<Scalar, LineAllocator<Scalar>> moved_tokens_;
  std::vector<std::uint16_t, LineAllocator<std::uint16_t>> moved_topics_;
  Index exchanges_left_ = 0;
  PaddedMatrix<Scalar> own_changes_;
};

}  // namespace kedge::detail
