#pragma once

#include <string>
#include <vector>

#include "kedge/model/categories.hpp"

namespace kedge {

/// The options of `category_advice()`.
struct CategoryAdviceOptions {
  /// Each category gets at most this many further seeds.
  Index seeds = 8;
  /// At most this many documents are listed for labelling.
  Index documents = 10;
  /// The threads, vector kernels and memory limit of the call.
  Execution execution{};
};

/// The documents that hold this seed are more often of another category than of its own.
struct MisleadingSeed {
  /// The word, as the vocabulary spells it.
  std::string seed{};
  /// The seed is meant for the category with this number.
  Index category = 0;
  /// Its documents lean to this category instead.
  Index rival = 0;
  /// This many documents hold it.
  Index documents = 0;
  /// This share of them is of its own category, by their labels or their other words.
  double own_share = 0;
  /// This share of them is of the rival.
  double rival_share = 0;
};

/// Far fewer documents of this topic hold a seed than elsewhere in its category, so it may be another subject.
struct StrayTopic {
  /// The topic has this number in `model.level(1)`.
  Index topic = 0;
  /// It is inside the category with this number.
  Index category = 0;
  /// Of the documents whose main topic it is, this share holds a seed of the category.
  double seeded_share = 0;
};

/// `category_advice()` returns what would most improve the next fit.
struct CategoryAdvice {
  /// For each category, words that nearly only its documents have. Those that reach most documents without a seed come
  /// first.
  std::vector<std::vector<std::string>> further_seeds{};
  /// Seeds to take out or to move.
  std::vector<MisleadingSeed> misleading_seeds{};
  /// The rows of the unlabelled documents that the model is least sure of, taken from each category in turn.
  std::vector<Index> worth_labelling{};
  /// Topics to read, since each may need a category of its own, or a seed.
  std::vector<StrayTopic> stray_topics{};
};

/// Suggests how to improve a model's categories. Labels come from the column that the model learned from, if the
/// documents have it. Throws if the model has no categories. Costs O((nonzeros + words) * categories).
///
/// @include categories.cpp
template <Real Scalar>
CategoryAdvice category_advice(const Model<Scalar>& model, const AnyDocuments<Scalar>& documents,
                               const CategoryAdviceOptions& options = {});

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/scores/impl/category_advice.hpp"
#endif
