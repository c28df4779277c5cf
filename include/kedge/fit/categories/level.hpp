#pragma once

// The categories as the top level of a model. Its Phi is their damped counts, normalised.

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "kedge/fit/categories/learning.hpp"
#include "kedge/model/changing.hpp"
#include "kedge/model/planning.hpp"

namespace kedge::detail {

/// Counts the documents in their `categories`, where -1 is an empty one, beside those that the report has.
inline void count_coded(const std::vector<Index>& categories, double tokens, FitReport& report) {
  const Index empty = std::ranges::count(categories, -1);
  const auto before = static_cast<double>(report.documents - report.empty_documents);
  const double all = std::max(1.0, before + static_cast<double>(std::ssize(categories) - empty));
  for (Index c = 0; c < std::ssize(report.topic_shares); ++c) {
    double& share = at(report.topic_shares, c);
    share = (share * before + static_cast<double>(std::ranges::count(categories, c))) / all;
  }
  report.documents += std::ssize(categories);
  report.empty_documents += empty;
  report.tokens += tokens;
}

/// `counts` is words x categories. What adding and taking away has left of a zero is dropped.
template <Real Scalar>
void set_counts(const Matrix<double>& counts, ModelParts<Scalar>& parts) {
  const Index main = parts.vocabulary.modality_index({});
  parts.seen.sizes.setZero(modality_ids_of(parts.vocabulary).count, counts.cols());
  parts.seen.smoothing = parts.seen.sizes;
  Matrix<Scalar> phi(counts.rows(), counts.cols());
  for (Index w = 0; w < counts.rows(); ++w) {
    for (Index c = 0; c < counts.cols(); ++c) {
      const double count = counts(w, c) > 1e-9 ? counts(w, c) : 0;
      parts.seen.sizes(main, c) += count;
      phi(w, c) = static_cast<Scalar>(count);
    }
  }
  parts.phi = std::move(phi);
}

template <Real Scalar>
Model<Scalar> category_level(const Collection<Scalar>& corpus, const Codebook& codebook,
                             const CategoryLearning<Scalar>& learned, const std::vector<Index>& categories,
                             const std::string& label_column) {
  ModelParts<Scalar> parts{{},
                           corpus.vocabulary(),
                           {.prior = learned.coder().documents(), .one_topic = true, .coding = learned.weights()},
                           {.topic_shares = std::vector<double>(codebook.categories.size()),
                            .one_topic = true,
                            .label_column = label_column,
                            .validation = learned.validation()},
                           {}};
  for (Index c = 0; c < codebook.size(); ++c) {
    const Category& category = at(codebook.categories, c);
    TopicInfo& info = parts.topics.emplace_back(TopicInfo{.name = category.name, .aliases = category.aliases});
    for (const Index word : at(codebook.seeds, c)) {
      info.seeds.push_back(corpus.vocabulary().label(word));
    }
  }
  set_counts(learned.coder().by_word(), parts);
  count_coded(categories, corpus.census().tokens, parts.report);
  return Model<Scalar>(std::move(parts));
}

/// The labels of new documents, which must be among the model's categories. They may lack the model's own column.
template <Real Scalar>
std::vector<Index> labels_under(const Model<Scalar>& level, const Collection<Scalar>& corpus,
                                const std::string& given) {
  const std::string& name = given.empty() ? level.report().label_column : given;
  Labels labels{std::vector<std::string>(to_size(level.topics())),
                std::vector<Index>(to_size(corpus.census().documents), -1)};
  try {
    labels = name.empty() || labels.of_row.empty() ? labels : labels_of(corpus.labels(name), level.topic_info());
  } catch (const ColumnError&) {
    if (!given.empty()) {
      throw;
    }
  }
  const auto unknown = std::span(labels.names).subspan(to_size(level.topics()));
  require(unknown.empty(), "an update keeps the model's categories, but the column ", excerpt(name), " also has ",
          excerpts(unknown), "; fit anew");
  return std::move(labels.of_row);
}

/// Adds each document to the counts of its category: that of its label, or else the model's.
template <Real Scalar>
Model<Scalar> updated_categories(const Model<Scalar>& level, const Collection<Scalar>& corpus,
                                 const FitOptions& options) {
  std::vector<Index> categories = labels_under(level, corpus, options.categories_from);
  ModelParts<Scalar> parts = parts_of(level);
  Matrix<double> counts = category_counts(parts);
  auto category = categories.begin();
  corpus.for_each_counts([&](const Counts<Scalar>& block) {
    const Matrix<Scalar> probabilities = level.transform(block, {.execution = options.execution});
    const Counts<Scalar> coded = counts_to_code(block, level.vocabulary());
    for (Index d = 0; d < coded.documents(); ++d, ++category) {
      const Document<Scalar> document = coded.document(d);
      if (document.size() == 0) {
        *category = -1;
        continue;
      }
      *category = *category >= 0 ? *category : likeliest(probabilities, d);
      ++at(parts.inference.prior, *category);
      for (Index i = 0; i < document.size(); ++i) {
        counts(at(document.words, i), *category) += static_cast<double>(at(document.counts, i));
      }
    }
  });
  set_counts(counts, parts);
  count_coded(categories, corpus.census().tokens, parts.report);
  return Model<Scalar>(std::move(parts));
}

}  // namespace kedge::detail
