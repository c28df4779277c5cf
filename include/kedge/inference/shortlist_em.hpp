#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "kedge/inference/repeated_steps.hpp"

namespace kedge::detail {

/// Steps of EM on one document over its likeliest topics only, so that they cost the same at any number of topics.
/// Those topics' columns of the document's rows of Phi are copied side by side. All the other topics act as one more
/// column, in the proportions that they had, so every word keeps its probability and the prior its size.
///
/// It allocates only for a document with more words than any before, and serves one thread.
template <Real Scalar>
class ShortlistEm {
 public:
  /// The steps over all topics that choose the shortlist, and those after it, which give the others their own shares.
  static constexpr int steps_before = 2;
  static constexpr int steps_after = 1;

  /// `size` is less than the topics of `phi`, which must outlive it, as must `prior`.
  ShortlistEm(Kernels kernels, const PaddedMatrix<Scalar>& phi, const Row<Scalar>& prior, Index size)
      : kernels_(kernels),
        phi_(&phi),
        prior_(&prior),
        size_(size),
        topics_(to_size(phi.cols())),
        others_(1, phi.cols()),
        rows_(row_count, size + 1),
        steps_(kernels, size + 1) {
    for (Index t = 0; t < prior.size(); ++t) {
      all_smoothing_ += static_cast<double>(std::max(prior[t], Scalar{0}));
    }
  }

  /// Goes on from the theta and the counts of `em`, and leaves the new theta there.
  void run(const Document<Scalar>& document, int steps, DocumentEm<Scalar>& em) {
    Scalar* theta = em.theta().data();
    choose(em.counts().data());
    narrow(theta);
    gather(document);
    steps_.take(steps, rows_.data(prior_row), rows_.data(theta_row));
    const Scalar others_share = rows_(theta_row, size_);
    for (Index t = 0; t < others_.cols(); ++t) {
      theta[t] = others_share * others_(0, t);
    }
    for (Index j = 0; j < size_; ++j) {
      theta[at(topics_, j)] = rows_(theta_row, j);
    }
  }

 private:
  enum : std::uint8_t { prior_row, theta_row, row_count };

  /// Grades rise with the count, eight to an octave.
  static constexpr std::size_t grades = 2048;
  static std::size_t grade_of(Scalar count) {
    return (std::bit_cast<std::uint32_t>(static_cast<float>(count)) >> 20U) % grades;
  }

  /// Puts the topics with the largest counts first in `topics_`. Counting grades takes a fraction of the time of a
  /// partial sort, and the order within the last grade hardly matters.
  void choose(const Scalar* counts) {
    const Index all = others_.cols();
    std::array<std::int32_t, grades> in_grade{};
    std::size_t last = 0;
    for (Index t = 0; t < all; ++t) {
      ++in_grade[grade_of(counts[t])];
      last = std::max(last, grade_of(counts[t]));
    }
    Index room = size_;
    for (; in_grade[last] < room; --last) {
      room -= in_grade[last];
    }
    Index chosen = 0;
    for (Index t = 0; t < all; ++t) {
      const std::size_t grade = grade_of(counts[t]);
      room -= static_cast<Index>(grade == last);
      at(topics_, chosen) = t;
      chosen += static_cast<Index>(grade >= last + static_cast<std::size_t>(room < 0));
    }
  }

  /// Splits theta and the prior between the shortlist and the others.
  void narrow(const Scalar* theta) {
    std::copy_n(theta, others_.cols(), others_.data());
    double smoothing = all_smoothing_;
    for (Index j = 0; j < size_; ++j) {
      const Index t = at(topics_, j);
      rows_(theta_row, j) = std::exchange(others_(0, t), 0);
      rows_(prior_row, j) = (*prior_)[t];
      smoothing -= static_cast<double>(std::max((*prior_)[t], Scalar{0}));
    }
    rows_(prior_row, size_) = static_cast<Scalar>(smoothing);
    // Adding the row to itself spares a row of zeros.
    const Scalar* others = others_.data();
    rows_(theta_row, size_) =
        normalise_sum(kernels_, others, others, others_.stride(), least_sum<Scalar>, others_.data()) / 2;
  }

  void gather(const Document<Scalar>& document) {
    constexpr Index apart = DocumentTiles<Scalar>::width;
    steps_.words.start(document.counts);
    dots_.resize(document.counts.size());
    dot_rows(kernels_, PickedRows<Scalar>(*phi_, document.words).cached(), std::as_const(others_).data(), dots_.data());
    for (Index i = 0; i < document.size(); ++i) {
      const Scalar* from = phi_->data(at(document.words, i));
      Scalar* to = steps_.words.entries_of(i);
      for (Index j = 0; j < size_; ++j) {
        to[j * apart] = from[at(topics_, j)];
      }
      to[size_ * apart] = at(dots_, i);
    }
  }

  Kernels kernels_;
  const PaddedMatrix<Scalar>* phi_;
  const Row<Scalar>* prior_;
  Index size_;
  double all_smoothing_ = 0;
  std::vector<Index> topics_;
  /// The proportions of the topics that are not on the shortlist.
  PaddedMatrix<Scalar> others_;
  // These two have a column for each topic of the shortlist, and a last one for the others.
  PaddedMatrix<Scalar> rows_;
  RepeatedSteps<Scalar> steps_;
  std::vector<Scalar> dots_;
};

}  // namespace kedge::detail
