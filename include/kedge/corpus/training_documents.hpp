#pragma once

#include <algorithm>
#include <concepts>
#include <type_traits>
#include <utility>

#include "kedge/corpus/disk_corpus.hpp"

namespace kedge {

/// Training takes `Documents` in memory, or a `BlockSource`, which it first copies to a `DiskCorpus`.
template <class T>
concept TrainingDocuments = Documents<T> || BlockSource<T>;

namespace detail {

/// A `Corpus` for documents in memory, and a `DiskCorpus` for any others.
template <Real Scalar, TrainingDocuments Input>
auto to_stored(Input&& documents) {
  if constexpr (Documents<Input>) {
    return to_corpus<Scalar>(std::forward<Input>(documents));
  } else if constexpr (std::same_as<std::remove_cvref_t<Input>, DiskCorpus<Scalar>>) {
    return documents;
  } else {
    return DiskCorpus<Scalar>(documents);
  }
}

/// A parameter that takes either kind of corpus, so that one compiled function serves both. It does not own the corpus.
template <Real Scalar>
class CorpusRef {
 public:
  CorpusRef(const Corpus<Scalar>& corpus) : in_memory_(&corpus) {}
  CorpusRef(const DiskCorpus<Scalar>& corpus) : on_disk_(&corpus) {}

  template <class Visit>
  [[nodiscard]] auto visit(const Visit& call) const {
    return in_memory_ != nullptr ? call(*in_memory_) : call(*on_disk_);
  }

 private:
  const Corpus<Scalar>* in_memory_ = nullptr;
  const DiskCorpus<Scalar>* on_disk_ = nullptr;
};

}  // namespace detail
}  // namespace kedge
