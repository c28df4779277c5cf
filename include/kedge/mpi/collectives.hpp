#pragma once

// Every exchange begins with the ranks agreeing that all is well. A rank that has failed joins the others' next
// agreement with its message, so none is left waiting.

#include <mpi.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <exception>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "kedge/core/error.hpp"
#include "kedge/core/ranks.hpp"

namespace kedge::mpi {

/// If any rank fails, every rank throws this error with the same message.
class SharedError : public Error {
 public:
  /// Makes the error from the message and number of the rank that failed, and from what this rank threw, if anything.
  SharedError(const std::string& message, int rank, std::exception_ptr cause)
      : Error(message), rank_(rank), cause_(std::move(cause)) {}

  /// Returns the lowest rank that failed.
  [[nodiscard]] int rank() const { return rank_; }
  /// Returns what this rank threw, or null if it did not fail itself.
  [[nodiscard]] std::exception_ptr cause() const { return cause_; }

 private:
  int rank_;
  std::exception_ptr cause_;
};

}  // namespace kedge::mpi

namespace kedge::detail {

class Collectives {
 public:
  explicit Collectives(MPI_Comm comm) : comm_(comm) {
    int is_initialised = 0;
    MPI_Initialized(&is_initialised);
    require(is_initialised != 0, "MPI is not initialised; call MPI_Init_thread with MPI_THREAD_FUNNELED first");
    MPI_Comm_rank(comm_, &rank_);
    MPI_Comm_size(comm_, &size_);
  }

  /// `step` names what this rank is about to do, which must be the same on all.
  void agree(std::int64_t step) const { agree(step, nullptr, {}); }

  [[noreturn]] void fail_together(const std::exception_ptr& cause, const std::string& message) const {
    agree(0, cause, message);
    std::rethrow_exception(cause);
  }

  template <Real Scalar>
  void sum(std::span<Scalar> numbers) const {
    agree(static_cast<std::int64_t>(numbers.size_bytes() + (std::same_as<Scalar, float> ? 1 : 0)));
    // In pieces, as MPI counts in int and may take a buffer as large as the message.
    for (const Range piece : split_evenly(std::ssize(numbers), Index{1} << 22U)) {
      MPI_Allreduce(MPI_IN_PLACE, numbers.data() + piece.begin, static_cast<int>(piece.size()),
                    std::same_as<Scalar, float> ? MPI_FLOAT : MPI_DOUBLE, MPI_SUM, comm_);
    }
  }

  [[nodiscard]] std::vector<std::string> gather(const std::string& text) const {
    agree(gathering);
    std::vector<std::string> texts;
    texts.reserve(to_size(size_));
    for (int root = 0; root < size_; ++root) {
      texts.push_back(broadcast(text, root));
    }
    return texts;
  }

  [[nodiscard]] Ranks ranks() const {
    const auto sum = [*this](auto numbers) { this->sum(numbers); };
    return {rank_, size_, sum, sum, [*this](const std::string& text) { return gather(text); }};
  }

  static constexpr std::int64_t finishing = -1;

 private:
  static constexpr std::int64_t gathering = -2;

  void agree(std::int64_t step, const std::exception_ptr& cause, const std::string& message) const {
    std::array<std::int64_t, 3> least{cause ? rank_ : size_, step, -step};
    MPI_Allreduce(MPI_IN_PLACE, least.data(), least.size(), MPI_INT64_T, MPI_MIN, comm_);
    if (const auto failed = static_cast<int>(least[0]); failed < size_) {
      throw mpi::SharedError(concat(size_ > 1 ? concat("rank ", failed, ": ") : "", broadcast(message, failed)), failed,
                             cause);
    }
    if (least[1] != -least[2]) {
      throw mpi::SharedError("the ranks are out of step; each must make the same calls, with the same regularizers", 0,
                             nullptr);
    }
  }

  [[nodiscard]] std::string broadcast(std::string text, int root) const {
    auto size = static_cast<std::int64_t>(text.size());
    MPI_Bcast(&size, 1, MPI_INT64_T, root, comm_);
    text.resize(to_size(size));
    for (const Range piece : split_evenly(size, Index{1} << 30U)) {
      MPI_Bcast(text.data() + piece.begin, static_cast<int>(piece.size()), MPI_CHAR, root, comm_);
    }
    return text;
  }

  MPI_Comm comm_;
  int rank_ = 0;
  int size_ = 1;
};

}  // namespace kedge::detail
