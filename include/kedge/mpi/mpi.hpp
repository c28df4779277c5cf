#pragma once

// One fit over several processes. Needs MPI: link kedge::mpi.

#include <algorithm>
#include <array>
#include <string>
#include <thread>
#include <type_traits>
#include <utility>
#include <vector>

#include "kedge/artm/options.hpp"
#include "kedge/corpus/spellings.hpp"
#include "kedge/fit.hpp"
#include "kedge/fit/identity.hpp"
#include "kedge/io/vocabulary_sections.hpp"
#include "kedge/mpi/collectives.hpp"

namespace kedge {
namespace detail {

inline std::string packed(const Vocabulary& vocabulary) {
  std::vector<std::string> modalities(vocabulary.spellings().size());
  for (Index w = 0; w < vocabulary.size(); ++w) {
    at(modalities, w) = vocabulary.modality(w);
  }
  ByteWriter out;
  out.texts(vocabulary.spellings());
  out.texts(modalities);
  out.text(vocabulary.main_modality());
  ByteWriter settings;
  if (const auto text_settings = vocabulary.text_settings()) {
    settings(*text_settings);
  }
  out.text(settings.bytes());
  return std::string(out.bytes());
}

/// This rank's `Corpus` or `DiskCorpus` in the words of all ranks: rank 0's, then those new in rank 1, and so on.
template <class AnyCorpus>
AnyCorpus in_common_words(const AnyCorpus& corpus, const Ranks& ranks) {
  const Vocabulary own = corpus.vocabulary();
  const std::string spelled = packed(own);
  const std::vector<std::string> hashes =
      ranks.gather(concat(Hash().add(spelled, corpus.words(), input_ids_of(own)).value()));
  if (std::ranges::count(hashes, hashes.front()) == ranks.size) {
    return corpus;
  }
  if (!ranks.any(!own.empty())) {
    const AnyCorpus by_id = in_input_ids(corpus);
    const Index words = std::ranges::max(ranks.gather(by_id.words()));
    return words == by_id.words() ? by_id : renumbered(by_id, ids_in({0, by_id.words()}), words, {});
  }
  require(!own.empty() || corpus.words() == 0, "other ranks have a vocabulary, but this one has none");
  Spellings spellings;
  std::vector<Index> new_ids;
  std::optional<TextSettings> settings;
  for (int rank = 0; const std::string& text : ranks.gather(spelled)) {
    ByteReader in(text);
    std::vector<std::string> words = in.texts();
    const Vocabulary vocabulary(std::move(words), in.texts());
    std::vector<Index> ids = spellings.ids_of(vocabulary.with_main_modality(in.text()));
    if (ByteReader packed_settings(in.text()); !settings && !packed_settings.empty()) {
      packed_settings(settings.emplace());
    }
    if (rank++ == ranks.rank) {
      new_ids = std::move(ids);
    }
  }
  return renumbered(corpus, new_ids, spellings.size(), spellings.vocabulary(settings));
}

/// Every rank repeats the work that is not a sum, and they stay in step only if they get the same bits. So all take
/// the kernels that the oldest processor has. Ranks on one machine share its cores.
inline Execution common_execution(Execution execution, const Ranks& ranks) {
  execution = resolve(execution);
  execution.kernels = static_cast<Kernels>(std::ranges::min(ranks.gather(static_cast<Index>(execution.kernels))));
  std::string machine(MPI_MAX_PROCESSOR_NAME, '\0');
  int length = 0;
  MPI_Get_processor_name(machine.data(), &length);
  const auto neighbours = static_cast<int>(std::ranges::count(ranks.gather(machine), machine));
  if (execution.threads == 0) {
    const int cores = static_cast<int>(std::thread::hardware_concurrency());
    execution.threads = std::clamp(cores / neighbours, 1, default_threads());
  }
  return execution;
}

/// Eigen cuts its decompositions into blocks that fit the processor's caches, which changes their rounding. While this
/// lives, it takes the least sizes among the ranks.
class CommonCacheSizes {
 public:
  explicit CommonCacheSizes(const Ranks& ranks) {
    for (std::size_t level = 0; level < own_.size(); ++level) {
      common_[level] = std::ranges::min(ranks.gather(own_[level]));
    }
    use(common_);
  }
  ~CommonCacheSizes() { use(own_); }
  CommonCacheSizes(const CommonCacheSizes&) = delete;
  CommonCacheSizes& operator=(const CommonCacheSizes&) = delete;

 private:
  using Sizes = std::array<Index, 3>;

  void use(const Sizes& sizes) const {
    if (common_ != own_) {
      Eigen::setCpuCacheSizes(sizes[0], sizes[1], sizes[2]);
    }
  }

  Sizes own_{Eigen::l1CacheSize(), Eigen::l2CacheSize(), Eigen::l3CacheSize()};
  Sizes common_{};
};

}  // namespace detail

namespace mpi {

/// Calls `work` on every rank, and returns its result. If `work` throws on any rank, all ranks throw a `SharedError`
/// with that message. Wrap whatever can fail on just one rank, such as reading its share, together with the calls of
/// kedge that follow.
template <std::invocable Work>
std::remove_cvref_t<std::invoke_result_t<Work>> together(MPI_Comm comm, Work&& work) {
  const detail::Collectives collectives(comm);
  try {
    if constexpr (std::is_void_v<std::invoke_result_t<Work>>) {
      std::forward<Work>(work)();
      collectives.agree(detail::Collectives::finishing);
    } else {
      auto result = std::forward<Work>(work)();
      collectives.agree(detail::Collectives::finishing);
      return result;
    }
  } catch (const SharedError&) {
    throw;
  } catch (const std::exception& error) {
    collectives.fail_together(std::current_exception(), error.what());
  } catch (...) {
    collectives.fail_together(std::current_exception(), "an exception that is no std::exception");
  }
}

/// Runs `kedge::fit()` over the documents of all ranks. Each rank passes its own `share` of the documents, and all get
/// the same model. Include `kedge/mpi/mpi.hpp`, and link `kedge::mpi`.
///
/// Options and regularizers must be the same on all ranks. Shares may be empty, in memory or streamed, and are joined
/// as the blocks of a `BlockSource` are. An observer is called on every rank that has one, and any of them can stop the
/// fit. Each product with Q and each pass of EM makes one all-reduce of about words x topics numbers.
///
/// @include mpi_fit.cpp
template <Real Scalar = float, TrainingDocuments Input, class... Extras>
Model<Scalar> fit(MPI_Comm comm, Input&& share, FitOptions options,  // NOLINT(*-missing-std-forward)
                  Extras&&... extras) {                              // NOLINT(*-missing-std-forward)
  return together(comm, [&] {
    const detail::Ranks ranks = detail::Collectives(comm).ranks();
    const auto add_extras = detail::adding<Scalar>(extras...);
    const detail::FitExtras<Scalar> sorted = detail::extras_from<Scalar>(add_extras);
    check_options(options);
    const std::string own = detail::concat(detail::Hash()
                                               .add(options, sorted.policies.names(), options.checkpoint.path.empty(),
                                                    options.checkpoint.every, sizeof(Scalar),
                                                    sorted.parent ? detail::hash_of(*sorted.parent) : 0)
                                               .value());
    detail::require(ranks.gather(own).front() == own, "the options or regularizers differ from those of rank 0");
    options.execution = detail::common_execution(options.execution, ranks);
    const detail::CommonCacheSizes caches(ranks);
    return detail::fit<Scalar>(detail::in_common_words(detail::to_stored<Scalar>(share), ranks), options, add_extras,
                               &ranks);
  });
}

}  // namespace mpi
}  // namespace kedge
