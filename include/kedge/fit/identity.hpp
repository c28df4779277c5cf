#pragma once

// Hashes that tell whether two fits are the same one: a checkpoint's and the present, or those of two ranks.

#include <functional>
#include <span>
#include <string_view>

#include "kedge/corpus/blocks/collection.hpp"
#include "kedge/fit/options.hpp"
#include "kedge/inference/covariate_design.hpp"

namespace kedge::detail {

class Hash {
 public:
  template <class... Parts>
  Hash& add(const Parts&... parts) {
    (add_one(parts), ...);
    return *this;
  }

  [[nodiscard]] std::size_t value() const { return value_; }

 private:
  void add_bytes(const void* data, std::size_t size) {
    value_ = value_ * 0x100000001b3U + std::hash<std::string_view>{}({static_cast<const char*>(data), size});
  }

  template <class T>
  void add_one(const T& part) {
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
      add_bytes(&part, sizeof(part));
    } else if constexpr (std::is_arithmetic_v<std::ranges::range_value_t<T>>) {
      add_bytes(std::data(part), std::size(part) * sizeof(*std::data(part)));
    } else {
      add_one(std::size(part));
      for (const auto& item : part) {
        add_one(item);
      }
    }
  }

  std::size_t value_ = 0;
};

/// All that changes the result, so neither threads nor the checkpoint's own path.
inline std::size_t hash_of(const FitOptions& options) {
  Hash hash;
  hash.add(options.topics, options.passes.value_or(-1), options.seed, options.start, options.recovery,
           options.fast_passes, options.rectification, options.learn_prior, options.m_step, options.thetaless,
           options.diagnose, options.batch_size, options.pruning.has_value(), options.checkpoint.tag,
           options.leave_one_out ? int{*options.leave_one_out} : -1, options.seen_tokens.value_or(0));
  hash.add(options.shortlist.value_or(-1), options.dealt_batches.value_or(-1));
  const Pruning pruning = options.pruning.value_or(Pruning{});
  hash.add(pruning.cost, pruning.min_cost, pruning.percentile, pruning.max_cost, pruning.keep_every_word,
           pruning.passes);
  if (options.one_topic) {
    hash.add(options.one_topic);
  }
  if (!options.covariates.empty()) {
    hash.add(options.covariates, options.dates.order, options.dates.period, options.dates.format,
             options.dates.language);
  }
  hash.add(options.upper_levels, options.parent_weight, options.hierarchy_sparsing);
  for (const Anchor& anchor : options.anchors) {
    hash.add(anchor.words);
  }
  for (const auto& [name, weight] : options.modality_weights) {
    hash.add(name, weight);
  }
  for (const auto& [name, share] : options.relative_modality_weights) {
    hash.add(name, -share);
  }
  for (const auto& [type, weight] : options.transaction_weights) {
    hash.add(weight, type);
  }
  for (const TopicGuide& guide : options.guides) {
    hash.add(guide.name, guide.seeds, guide.seed_strength, guide.background, guide.frozen_phi,
             guide.vocabulary.spellings());
    if (!guide.start_phi.empty()) {
      hash.add(guide.start_phi, guide.start_share);
    }
  }
  return hash.value();
}

/// Of all that an update takes from a model.
template <Real Scalar>
std::size_t hash_of(const Model<Scalar>& model) {
  const auto entries = [](const auto& matrix) { return std::span(matrix.data(), to_size(matrix.size())); };
  const SeenCounts<Scalar>& seen = seen_by(model);
  return Hash()
      .add(entries(model.phi()), entries(seen.sizes), entries(seen.smoothing), entries(seen.by_word),
           model.report().tokens, model.report().topic_shares, model.inference().prior)
      .value();
}

/// Of documents whose words have the hash `words`, and their features.
inline std::size_t hash_of(const CovariateDesign& design, std::size_t words) {
  Hash hash;
  hash.add(words, design.pattern_of());
  for (Index p = 0; p < design.patterns(); ++p) {
    for (Index term = 0; term < design.terms(); ++term) {
      hash.add(design.place(p, term).feature, design.place(p, term).next_share);
    }
  }
  return hash.value();
}

/// Of this rank's documents.
template <Real Scalar>
std::size_t hash_of(const Collection<Scalar>& corpus) {
  Hash hash;
  hash.add(corpus.words(), corpus.vocabulary().spellings(), modality_ids_of(corpus.vocabulary()).of_word,
           corpus.vocabulary().main_modality(), input_ids_of(corpus.vocabulary()));
  corpus.for_each_counts([&](const Counts<Scalar>& counts) {
    for (Index d = 0; d < counts.documents(); ++d) {
      hash.add(counts.document(d).words, counts.document(d).counts);
    }
    const TokenOrder& order = counts.order();
    for (Index d = 0; d < order.documents(); ++d) {
      for (Index i = 0; i < order.size(d); ++i) {
        hash.add(order.at(d, i).words, order.at(d, i).count, order.at(d, i).type);
      }
    }
  });
  return hash.value();
}

}  // namespace kedge::detail
