#pragma once

// Hashes that tell whether two fits are the same one: a checkpoint's and the present, or those of two ranks.

#include <functional>
#include <span>
#include <string_view>
#include "kedge/artm/engine/starting_state.hpp"

#include "kedge/corpus/blocks/collection.hpp"
#include "kedge/inference/covariate_design.hpp"
#include "kedge/model/model.hpp"

namespace kedge::detail {

class Hash {
 public:
  template <class... Parts>
  Hash& add(const Parts&... parts) {
    (add_one(parts), ...);
    return *this;
  }

  template <class... Parts>
  void operator()(const Parts&... parts) {
    add(parts...);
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
    } else if constexpr (requires { part.has_value(); }) {
      add(part.has_value(), part.value_or(typename T::value_type()));
    } else if constexpr (requires { part.second; }) {
      add(part.first, part.second);
    } else if constexpr (!requires { part.begin(); }) {
      T::fields(part, *this);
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

/// The hash of all that an update takes from a model.
template <Real Scalar>
std::size_t hash_of(const Model<Scalar>& model) {
  const auto entries = [](const auto& matrix) { return std::span(matrix.data(), to_size(matrix.size())); };
  const SeenCounts<Scalar>& seen = seen_by(model);
  return Hash()
      .add(entries(model.phi()), entries(seen.sizes), entries(seen.smoothing), entries(*seen.by_word),
           model.report().tokens, model.report().topic_shares, model.inference().prior,
           entries(model.inference().covariates.coefficients), frozen_among(model.topic_info()))
      .value();
}

/// The hash of documents whose words have the hash `words`, and their features.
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

/// The hash of this rank's documents.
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
