#pragma once

#include <ostream>

#include "kedge/io/json.hpp"
#include "kedge/model/main_modality.hpp"

namespace kedge {
namespace detail {

/// pyLDAvis takes logarithms and refuses a row of zeros, so zeros are raised a little and such a row becomes uniform.
inline void write_positive_distribution(JsonWriter& json, Eigen::VectorXd weights) {
  constexpr double least = 1e-12;
  weights = weights.cwiseMax(least);
  weights /= weights.sum();
  json.array(weights.size(), [&](Index i) { json.exact(static_cast<float>(weights[i])); });
}

}  // namespace detail

template <Real Scalar>
void write_ldavis(const Sink& sink, const Model<Scalar>& model, const AnyDocuments<Scalar>& documents,
                  const Execution& execution) {
  const Corpus<Scalar>& corpus = documents;
  const detail::MainModality main(model, corpus);
  detail::require(main.model.topics() >= 2, "pyLDAvis needs at least 2 topics, but the model has ",
                  main.model.topics());
  const Vocabulary vocabulary = main.model.vocabulary();
  const Counts<Scalar>& counts = main.documents.counts;
  detail::require(counts.nonzeros() > 0, "the documents hold none of the model's words");
  const Matrix<Scalar> theta =
      main.model.transform(Corpus<Scalar>(counts, {}, {.metadata = corpus.info().metadata}), {.execution = execution});
  sink.write([&](std::ostream& out) {
    detail::JsonWriter json(out, 8);
    json.object([&] {
      json.key("topic_term_dists").array(main.model.topics(), [&](Index t) {
        detail::write_positive_distribution(json, main.model.phi().col(t).template cast<double>());
      });
      json.key("doc_topic_dists").array(theta.rows(), [&](Index d) {
        detail::write_positive_distribution(json, theta.row(d).transpose().template cast<double>());
      });
      json.key("doc_lengths").values(counts.lengths());
      json.key("vocab").array(main.model.words(), [&](Index w) { json.value(vocabulary.label(w)); });
      json.key("term_frequency").values(counts.word_totals());
    });
    out << '\n';
  });
}

}  // namespace kedge
