#pragma once

// The fields of each section of a model file, listed once for writing and reading. examples/manual/model-file.md
// describes them.

#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <vector>

#include "kedge/core/bytes.hpp"
#include "kedge/corpus/blocks/block_cache.hpp"
#include "kedge/model/model.hpp"

namespace kedge::detail {

/// Packs all but the entries, and returns those.
template <Real Scalar>
std::string_view pack_shape(ByteWriter& out, const Matrix<Scalar>& matrix) {
  out.sizes(matrix.rows(), matrix.cols());
  out.number<std::uint8_t>(sizeof(Scalar));
  return bytes_of(std::span(matrix.data(), to_size(matrix.size())));
}

template <Real Scalar>
void layout(ByteWriter& out, const Matrix<Scalar>& matrix) {
  out.raw(pack_shape(out, matrix));
}

/// The file may have the other precision.
template <Real Scalar>
void layout(ByteReader& in, Matrix<Scalar>& matrix) {
  const auto rows = in.number<std::uint64_t>();
  const auto cols = in.number<std::uint64_t>();
  const unsigned width = in.number<std::uint8_t>();
  constexpr std::uint64_t most = std::numeric_limits<WordId>::max();
  require(rows > 0 && cols > 0 && rows <= most && cols <= most, "a matrix is ", rows, " x ", cols);
  require(width == sizeof(float) || width == sizeof(double), "a matrix has numbers of ", width, " bytes");
  const std::string_view bytes = in.raw(rows * cols, width);
  matrix = uninitialised<Scalar>(static_cast<Index>(rows), static_cast<Index>(cols));
  if (width == sizeof(Scalar)) {
    bytes.copy(reinterpret_cast<char*>(matrix.data()), bytes.size());
    return;
  }
  using Other = std::conditional_t<std::same_as<Scalar, float>, double, float>;
  ByteReader entries(bytes);
  for (Scalar& entry : std::span(matrix.data(), to_size(matrix.size()))) {
    entry = static_cast<Scalar>(entries.number<Other>());
  }
}

template <class Seen>
  requires Is<Seen, SeenCounts<float>> || Is<Seen, SeenCounts<double>>
void layout(auto& io, Seen& seen) {
  // NOLINTNEXTLINE(misc-const-correctness): a reader sets it
  bool has_counts = seen.by_word.size() > 0;
  io(seen.sizes, seen.smoothing, seen.is_regularized, seen.is_replaced, has_counts);
  if constexpr (std::same_as<decltype(io), ByteReader&>) {
    if (auto& counts = seen.by_word.to_change(); has_counts) {
      io(counts);
      require(counts.allFinite(), "the counts must be finite");
    }
  } else if (has_counts) {
    io(*seen.by_word);
  }
}

void layout(auto& io, Is<TopicInfo> auto& topic) { io(topic.name, topic.frozen, topic.background); }

void layout(auto& io, Is<Inference> auto& inference) {
  io(inference.steps, inference.prior);
  if (io.has_more()) {
    io(inference.modality_weights);
  }
  if (io.has_more()) {
    io(inference.one_topic, inference.token);
  }
  if (io.has_more()) {
    io.sizes(inference.shortlist);
  }
  if (io.has_more()) {
    io(inference.transaction_weights);
  }
}

/// All that only a level of categories has.
struct CategorySection {
  Coding coding{};
  std::vector<std::vector<std::string>> seeds{};
  std::vector<std::vector<std::string>> aliases{};
  std::string label_column{};
  std::optional<CrossValidation> validation{};
};

void layout(auto& io, Is<CrossValidation> auto& validation) {
  // NOLINTNEXTLINE(misc-const-correctness): a reader sets it
  std::vector<std::int64_t> documents(validation.labelled_documents.begin(), validation.labelled_documents.end());
  io(documents, validation.accuracy);
  if constexpr (std::same_as<decltype(io), ByteReader&>) {
    validation.labelled_documents.assign(documents.begin(), documents.end());
  }
}

void layout(auto& io, Is<CategorySection> auto& section) {
  io(section.coding.sizes, section.coding.words, section.coding.seeds, section.seeds, section.aliases,
     section.label_column, section.validation);
}

void layout(auto& io, Is<Covariate> auto& column) {
  io(column.name);
  io.enumerator(column.kind, Variable::Kind::date, "a covariate's kind");
  io(column.levels, column.knots);
  io.enumerator(column.dates.order, DateOrder::year_first, "a covariate's order of dates");
  io.enumerator(column.dates.period, Period::quarter, "a covariate's period");
}

void layout(auto& io, Is<Covariates> auto& covariates) {
  io(covariates.coefficients, covariates.columns);
  for (auto& column : covariates.columns) {
    if (io.has_more()) {
      io(column.dates.format, column.dates.language);
    }
  }
}

void layout(auto& io, Is<Anchor> auto& anchor) {
  // NOLINTNEXTLINE(misc-const-correctness): a reader sets it
  std::vector<std::int64_t> words(anchor.words.begin(), anchor.words.end());
  io(words);
  if constexpr (std::same_as<decltype(io), ByteReader&>) {
    anchor.words.assign(words.begin(), words.end());
  }
}

/// The passes have sections of their own.
void layout(auto& io, Is<FitReport> auto& report) {
  io.enumerator(report.stop_reason, StopReason::observer, "the stop reason");
  io(report.rounded_counts);
  io.sizes(report.random_topics, report.recovered_words, report.converged_words, report.empty_documents,
           report.documents);
  io(report.tokens, report.singular_recovery, report.topic_shares, report.anchors);
  if (io.has_more()) {
    io(report.thetaless, report.modality_shares, report.leave_one_out);
  }
  if (io.has_more()) {
    io(report.assumed_tokens);
  }
  if (auto reasons = static_cast<std::uint8_t>(report.plain_reasons.size()); io.has_more()) {
    io(reasons);
    if constexpr (std::same_as<decltype(io), ByteReader&>) {
      report.plain_reasons.resize(reasons);
    }
    for (auto& reason : report.plain_reasons) {
      io.enumerator(reason, PlainReason::token_functors, "a reason for plain EM");
    }
  }
  if (io.has_more()) {
    io(report.one_topic, report.mean_length);
    io.sizes(report.anchor_groups, report.anchor_sample, report.shortlist, report.dealt_batches);
  }
  io.rest(report.tags);
}

void layout(auto& io, Is<Diagnostics> auto& found) {
  io(found.objective);
  io.sizes(found.revived_entries);
  io(found.least_entry, found.least_peak, found.bound_gain);
}

void layout(auto& io, Is<PassReport> auto& pass) {
  io(pass.pass, pass.fast, pass.log_likelihood, pass.perplexity);
  io.sizes(pass.zero_probabilities, pass.emptied_topics, pass.emptied_documents, pass.pruned_entries);
  io(pass.diagnostics);
}

}  // namespace kedge::detail
