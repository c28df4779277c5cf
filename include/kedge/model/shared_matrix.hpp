#pragma once

#include <memory>
#include <mutex>
#include <utility>

#include "kedge/core/distributions.hpp"
#include "kedge/core/padded_matrix.hpp"

namespace kedge::detail {

/// A words x topics matrix that copies of a model share, until one of them changes it.
template <Real Scalar>
class SharedMatrix {
 public:
  SharedMatrix() : SharedMatrix(Matrix<Scalar>()) {}
  SharedMatrix(Matrix<Scalar> matrix) : store_(std::make_shared<Store>(std::move(matrix))) {}

  const Matrix<Scalar>& operator*() const { return store_->matrix; }
  [[nodiscard]] Index rows() const { return store_->matrix.rows(); }
  [[nodiscard]] Index cols() const { return store_->matrix.cols(); }
  [[nodiscard]] Index size() const { return store_->matrix.size(); }
  Scalar operator()(Index row, Index col) const { return store_->matrix(row, col); }

  /// The same numbers as kernels read them. They are made when any thread first asks, as many uses need none.
  [[nodiscard]] const PaddedMatrix<Scalar>& padded() const {
    const std::scoped_lock lock(store_->mutex);
    if (store_->padded.rows() != rows()) {
      store_->padded = PaddedMatrix<Scalar>(store_->matrix);
    }
    return store_->padded;
  }

  /// Its own copy, which it may use until it is next copied or padded.
  [[nodiscard]] Matrix<Scalar>& to_change() {
    if (store_.use_count() > 1) {
      Matrix<Scalar> copy = uninitialised<Scalar>(rows(), cols());
      std::copy_n(store_->matrix.data(), size(), copy.data());
      *this = std::move(copy);
    }
    store_->padded = {};
    checked_modalities_ = 0;
    return store_->matrix;
  }

  /// Makes each column a distribution within each modality, unless that is known to hold.
  void normalise(const ModalityIds& modality_of) {
    if (checked_modalities_ != modality_of.count) {
      *this = checked_topics("phi", std::move(to_change()), EmptyTopics::allow, modality_of);
      checked_modalities_ = modality_of.count;
    }
  }

 private:
  struct Store {
    explicit Store(Matrix<Scalar> numbers) : matrix(std::move(numbers)) {}

    Matrix<Scalar> matrix;
    std::mutex mutex;
    PaddedMatrix<Scalar> padded;
  };

  std::shared_ptr<Store> store_;
  Index checked_modalities_ = 0;
};

}  // namespace kedge::detail
