// What a service does for a request: the topics of one text, and the documents nearest to it.

#include <Eigen/SparseCore>
#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "fitted.hpp"
#include "kedge/core/ranking.hpp"
#include "kedge/io/gzip.hpp"
#include "kedge/text/inferencer.hpp"
#include "kedge/text/text.hpp"

namespace kedge::bench {
namespace {

using detail::at;

/// The inferencer meets each text for the first time, though most of its words have come before.
void time_text(benchmark::State& state, const Model<>& model, const std::filesystem::path& path) {
  TextOptions options = TextOptions::as_in_training(model.vocabulary());
  options.keep_texts = true;
  const Corpus<> texts = in_words_of(model, read_text(open_gzip(path), options));
  TextInferencer from_text(model);
  Inferencer<> from_counts = model.inferencer();
  std::vector<float> theta(detail::to_size(model.topics()));
  double with_text = 0;
  double alone = 0;
  for ([[maybe_unused]] auto _ : state) {
    with_text += seconds_of([&] { std::ranges::for_each(texts.info().openings, std::ref(from_text)); });
    alone += seconds_of([&] {
      for (Index d = 0; d < texts.documents(); ++d) {
        from_counts.infer(texts.document(d), theta);
      }
    });
  }
  state.counters["us_a_text"] = 1e6 * with_text / static_cast<double>(texts.documents());
  state.counters["of_inference"] = with_text / alone;
}

void time_search(benchmark::State& state, const Fitted& fitted) {
  constexpr Index documents = 1'000'000;
  Matrix<> theta(documents, fitted.model.topics());
  for (Index d = 0; d < documents; ++d) {
    theta.row(d) = fitted.theta.row(d % fitted.theta.rows());
  }
  const DocumentIndex index(fitted.model, theta);
  Index query = 0;
  for ([[maybe_unused]] auto _ : state) {
    benchmark::DoNotOptimize(index.nearest(theta.row(query++ % documents)));
  }
}

/// Rows of (1 + ln count) * ln(documents / holders), of length 1.
Eigen::SparseMatrix<float, Eigen::RowMajor> tf_idf(const Corpus<>& corpus) {
  const std::vector<Index> holders = corpus.document_frequencies();
  Eigen::SparseMatrix<float, Eigen::RowMajor> rows = corpus.to_sparse();
  for (Index d = 0; d < rows.rows(); ++d) {
    for (decltype(rows)::InnerIterator entry(rows, d); entry; ++entry) {
      entry.valueRef() = (1 + std::log(entry.value())) *
                         std::log(static_cast<float>(rows.rows()) / static_cast<float>(at(holders, entry.col())));
    }
    rows.row(d) /= std::max(rows.row(d).norm(), 1e-9F);
  }
  return rows;
}

/// The share of the ten nearest to every tenth document that have its label.
void measure_precision(benchmark::State& state, const Fitted& fitted, const std::filesystem::path& path) {
  constexpr Index nearest = 10;
  std::vector<std::string> labels(detail::to_size(fitted.corpus.documents()));
  const Source file = open_gzip(path);
  for (std::string& label : labels) {
    std::getline(file.stream(), label);
  }
  const DocumentIndex index(fitted.model, fitted.model.transform(fitted.corpus));
  const auto words = tf_idf(fitted.corpus);
  const double part = 1 / (nearest * std::ceil(static_cast<double>(labels.size()) / 10));
  for ([[maybe_unused]] auto _ : state) {
    for (Index d = 0; d < std::ssize(labels); d += 10) {
      for (const Neighbour& each : index.nearest_to_document(d, nearest)) {
        state.counters["topics"] += at(labels, each.document) == at(labels, d) ? part : 0;
      }
      Eigen::VectorXf cosines = words * Eigen::VectorXf(words.row(d).transpose());
      cosines[d] = -1;
      for (const Index other : detail::top_ids(detail::ids_in({0, cosines.size()}), nearest, cosines)) {
        state.counters["tf_idf"] += at(labels, other) == at(labels, d) ? part : 0;
      }
    }
  }
}

}  // namespace

void register_service(const Fitted& fitted, const std::filesystem::path& path) {
  const std::string name = path.filename().string();
  if (fitted.model.topics() <= 200) {
    benchmark::RegisterBenchmark("service/search_a_million", time_search, std::cref(fitted))->Iterations(20);
  }
  if (!name.starts_with("docword.")) {
    benchmark::RegisterBenchmark("service/text", time_text, fitted.model, path)->Iterations(1);
  } else if (const auto labels = path.parent_path() / ("labels" + name.substr(name.find('.'))); exists(labels)) {
    benchmark::RegisterBenchmark("service/precision", measure_precision, std::cref(fitted), labels)->Iterations(1);
  }
}

}  // namespace kedge::bench
