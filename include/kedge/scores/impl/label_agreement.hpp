#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "kedge/corpus/renumbering.hpp"
#include "kedge/metadata/labels.hpp"
#include "kedge/model/categories.hpp"

namespace kedge {
namespace detail {

/// The levels of a column, with -1 for every row that has no label.
inline Levels labels_in(const Column& column) {
  const TypedColumn typed(column);
  Levels levels = typed.levels();
  if (const Reading reading = typed.best({}); reading.fits()) {
    std::ranges::replace_if(levels.of_row, [&](Index level) { return level >= 0 && !at(reading.values, level); }, -1);
  }
  return levels;
}

/// The number of documents with each label. Labels that no document has are absent.
using LabelCounts = std::map<Index, Index>;

/// Fills in the scores, from the labels of each topic's documents. `agreement.documents` is their total.
inline void score_labels(const std::vector<LabelCounts>& of_topics, const std::vector<std::string>& spellings,
                         LabelAgreement& agreement) {
  const auto total = static_cast<double>(agreement.documents);
  const auto entropy_term = [&](Index count) {
    const double share = static_cast<double>(count) / total;
    return count > 0 ? -share * std::log(share) : 0;
  };
  LabelCounts of_all;
  double joint_entropy = 0;
  double entropies = 0;
  Index in_majorities = 0;
  for (const LabelCounts& counts : of_topics) {
    TopicLabel& topic = agreement.by_topic.emplace_back();
    Index most = 0;
    for (const auto& [label, count] : counts) {
      of_all[label] += count;
      topic.documents += count;
      joint_entropy += entropy_term(count);
      if (count > most) {
        most = count;
        topic.label = at(spellings, label);
      }
    }
    topic.purity = static_cast<double>(most) / static_cast<double>(std::max<Index>(topic.documents, 1));
    in_majorities += most;
    entropies += entropy_term(topic.documents);
  }
  for (const auto& [label, count] : of_all) {
    entropies += entropy_term(count);
  }
  agreement.labels = std::ssize(of_all);
  agreement.purity = static_cast<double>(in_majorities) / total;
  // One label and one topic group the documents alike.
  agreement.nmi = entropies > 0 ? std::clamp(2 - 2 * joint_entropy / entropies, 0.0, 1.0) : 1;
}

/// It leaves out the documents that have no label or no category.
inline Confusions confusions_of(const std::vector<Categorized>& coded, const Column& column,
                                const std::vector<TopicInfo>& categories) {
  const std::vector<Index> zeros(categories.size());
  const Labels labels = labels_of(column, categories);
  Confusions found{labels.names, std::vector(labels.names.size(), zeros)};
  double compared = 0;
  for (std::size_t d = 0; d < coded.size(); ++d) {
    if (const Index label = labels.of_row[d]; label >= 0 && coded[d].category >= 0) {
      ++at(at(found.documents, label), coded[d].category);
      ++compared;
      found.accuracy += label == coded[d].category ? 1 : 0;
    }
  }
  found.accuracy /= std::max(compared, 1.0);
  return found;
}

}  // namespace detail

template <Real Scalar>
LabelAgreement label_agreement(const Model<Scalar>& model, const AnyDocuments<Scalar>& documents, const Column& labels,
                               const Execution& execution) {
  const Corpus<Scalar>& corpus = documents;
  detail::require(labels.rows() == corpus.documents(), "the column ", detail::excerpt(labels.name()),
                  " must have a row for each of the ", corpus.documents(), " documents, got ", labels.rows());
  const detail::Levels levels = detail::labels_in(labels);
  const std::vector<double> tokens = detail::align(corpus, model.vocabulary(), model.words()).counts.lengths();
  const Matrix<Scalar> theta = model.transform(corpus, {.execution = execution});

  LabelAgreement agreement;
  std::vector<detail::LabelCounts> of_topics(detail::to_size(theta.cols()));
  for (Index d = 0; d < theta.rows(); ++d) {
    const Index label = detail::at(levels.of_row, d);
    if (label < 0) {
      ++agreement.unlabelled_documents;
    } else if (detail::at(tokens, d) > 0) {
      ++detail::at(of_topics, detail::likeliest(theta, d))[label];
      ++agreement.documents;
    } else {
      ++agreement.empty_documents;
    }
  }
  detail::require(agreement.documents > 0, "no document has a label in the column ", detail::excerpt(labels.name()),
                  agreement.empty_documents > 0 ? " and also a word that the model knows" : "");
  detail::score_labels(of_topics, levels.spellings, agreement);
  if (has_categories(model)) {
    agreement.confusions =
        detail::confusions_of(categorize(model, corpus, execution), labels, model.level(0).topic_info());
  }
  return agreement;
}

template <Real Scalar>
LabelAgreement label_agreement(const Model<Scalar>& model, const AnyDocuments<Scalar>& documents,
                               std::string_view column, const Execution& execution) {
  const Corpus<Scalar>& corpus = documents;
  const Metadata columns = detail::with_label_column(corpus.info());
  return label_agreement(model, documents, column_named(columns, column), execution);
}

}  // namespace kedge
