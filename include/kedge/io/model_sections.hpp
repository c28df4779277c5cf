#pragma once

// The payload of each section of a model file. The layout is in MODEL_FILE.md.

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "kedge/core/bytes.hpp"
#include "kedge/io/text_section.hpp"
#include "kedge/model/model.hpp"

namespace kedge::detail {

/// Packs all but the entries, and returns those.
template <Real Scalar>
std::string_view pack_shape(ByteWriter& out, const Matrix<Scalar>& matrix) {
  out.number<std::uint64_t>(to_size(matrix.rows()));
  out.number<std::uint64_t>(to_size(matrix.cols()));
  out.number<std::uint8_t>(sizeof(Scalar));
  return bytes_of(std::span(matrix.data(), to_size(matrix.size())));
}

template <Real Scalar>
void pack(ByteWriter& out, const Matrix<Scalar>& matrix) {
  out.raw(pack_shape(out, matrix));
}

template <Real Stored>
Matrix<Stored> unpack_entries(ByteReader& in, std::uint64_t rows, std::uint64_t cols) {
  const std::string_view bytes = in.raw(rows * cols, sizeof(Stored));
  Matrix<Stored> phi(static_cast<Index>(rows), static_cast<Index>(cols));
  bytes.copy(reinterpret_cast<char*>(phi.data()), bytes.size());
  return phi;
}

template <Real Scalar>
void unpack_matrix(ByteReader& in, Matrix<Scalar>& phi) {
  const auto rows = in.number<std::uint64_t>();
  const auto cols = in.number<std::uint64_t>();
  const unsigned width = in.number<std::uint8_t>();
  constexpr std::uint64_t most = std::numeric_limits<WordId>::max();
  require(rows > 0 && cols > 0 && rows <= most && cols <= most, "a matrix is ", rows, " x ", cols);
  require(width == sizeof(float) || width == sizeof(double), "a matrix has numbers of ", width, " bytes");
  if (width == sizeof(float)) {
    phi = unpack_entries<float>(in, rows, cols).template cast<Scalar>();
  } else {
    phi = unpack_entries<double>(in, rows, cols).template cast<Scalar>();
  }
}

template <Real Scalar>
void unpack(ByteReader in, Matrix<Scalar>& phi) {
  unpack_matrix(in, phi);
}

template <Real Scalar>
void pack(ByteWriter& out, const SeenCounts<Scalar>& seen) {
  pack(out, seen.sizes);
  pack(out, seen.smoothing);
  out.number<std::uint8_t>(seen.is_regularized ? 1 : 0);
  out.number<std::uint8_t>(seen.is_replaced ? 1 : 0);
  out.number<std::uint8_t>(seen.by_word.size() > 0 ? 1 : 0);
  if (seen.by_word.size() > 0) {
    pack(out, seen.by_word);
  }
}

template <Real Scalar>
void unpack(ByteReader in, SeenCounts<Scalar>& seen) {
  unpack_matrix(in, seen.sizes);
  unpack_matrix(in, seen.smoothing);
  seen.is_regularized = in.number<std::uint8_t>() != 0;
  seen.is_replaced = in.number<std::uint8_t>() != 0;
  if (in.number<std::uint8_t>() != 0) {
    unpack_matrix(in, seen.by_word);
  }
}

inline void pack(ByteWriter& out, std::span<const std::string> words) {
  for (const std::string& word : words) {
    out.text(word);
  }
}

inline void unpack(ByteReader in, std::vector<std::string>& words) {
  while (!in.empty()) {
    words.emplace_back(in.text());
  }
}

inline void pack(ByteWriter& out, const WordChoice& choice) {
  out.number<std::int64_t>(choice.filter.min_documents);
  out.number(choice.filter.max_share);
  out.number<std::int64_t>(choice.filter.max_words);
  out.texts(choice.too_common);
}

inline void unpack(ByteReader in, WordChoice& choice) {
  choice = {{in.number<std::int64_t>(), in.number<double>(), in.number<std::int64_t>()}, in.texts()};
  check(choice.filter);
}

inline void pack(ByteWriter& out, const std::map<std::string, double>& weights) {
  out.number<std::uint64_t>(weights.size());
  for (const auto& [name, weight] : weights) {
    out.text(name);
    out.number(weight);
  }
}

/// Nothing, if the section ends before them.
inline std::map<std::string, double> unpack_weights(ByteReader& in) {
  std::map<std::string, double> weights;
  for (auto left = in.empty() ? 0 : in.number<std::uint64_t>(); left > 0; --left) {
    const std::string name(in.text());
    weights[name] = in.number<double>();
  }
  return weights;
}

inline void pack(ByteWriter& out, const Inference& inference) {
  out.number<std::int32_t>(inference.steps);
  out.list(inference.prior);
  pack(out, inference.modality_weights);
  out.number<std::uint8_t>(inference.one_topic ? 1 : 0);
  out.number(inference.token);
  out.number<std::int64_t>(inference.shortlist);
  pack(out, inference.transaction_weights);
}

inline void unpack(ByteReader in, Inference& inference) {
  inference.steps = in.number<std::int32_t>();
  inference.prior = in.list<double>();
  inference.modality_weights = unpack_weights(in);
  if (!in.empty()) {
    inference.one_topic = in.number<std::uint8_t>() != 0;
    inference.token = in.number<double>();
  }
  inference.shortlist = in.empty() ? 0 : in.number<std::int64_t>();
  inference.transaction_weights = unpack_weights(in);
}

template <class Enum>
Enum unpack_enum(ByteReader& in, Enum last, std::string_view what) {
  const unsigned value = in.number<std::uint8_t>();
  require(value <= static_cast<unsigned>(last), what, " is ", value);
  return static_cast<Enum>(value);
}

inline void pack(ByteWriter& out, const Covariates& covariates) {
  pack(out, covariates.coefficients);
  out.number<std::uint64_t>(covariates.columns.size());
  for (const Covariate& column : covariates.columns) {
    out.text(column.name);
    out.number(static_cast<std::uint8_t>(column.kind));
    out.texts(column.levels);
    out.list(column.knots);
    out.number(static_cast<std::uint8_t>(column.dates.order));
    out.number(static_cast<std::uint8_t>(column.dates.period));
  }
  for (const Covariate& column : covariates.columns) {
    out.text(column.dates.format);
    out.text(column.dates.language);
  }
}

inline void unpack(ByteReader in, Covariates& covariates) {
  unpack_matrix(in, covariates.coefficients);
  for (auto left = in.number<std::uint64_t>(); left > 0; --left) {
    Covariate& column = covariates.columns.emplace_back();
    column.name = in.text();
    column.kind = unpack_enum(in, Variable::Kind::date, "a covariate's kind");
    column.levels = in.texts();
    column.knots = in.list<double>();
    column.dates.order = unpack_enum(in, DateOrder::year_first, "a covariate's order of dates");
    column.dates.period = unpack_enum(in, Period::quarter, "a covariate's period");
  }
  for (std::size_t i = 0; i < covariates.columns.size() && !in.empty(); ++i) {
    covariates.columns[i].dates.format = in.text();
    covariates.columns[i].dates.language = in.text();
  }
}

inline void pack(ByteWriter& out, const std::vector<TopicInfo>& topics) {
  for (const TopicInfo& topic : topics) {
    out.text(topic.name);
    out.number<std::uint8_t>(topic.frozen ? 1 : 0);
    out.number<std::uint8_t>(topic.background ? 1 : 0);
  }
}

inline void unpack(ByteReader in, std::vector<TopicInfo>& topics) {
  while (!in.empty()) {
    topics.push_back({std::string(in.text()), in.number<std::uint8_t>() != 0, in.number<std::uint8_t>() != 0});
  }
}

/// The modalities' names, a byte for each word if there are several, and the main one's name.
struct ModalityTable {
  std::vector<std::string> names{};
  std::vector<std::uint8_t> of_word{};
  std::string main{};

  [[nodiscard]] std::vector<std::string> name_of_each(std::size_t words) const {
    if (of_word.empty()) {
      return names.empty() ? names : std::vector(words, names.front());
    }
    std::vector<std::string> all;
    all.reserve(of_word.size());
    for (const std::size_t index : of_word) {
      require(index < names.size(), "a word has modality ", index, " of ", names.size());
      all.push_back(names[index]);
    }
    return all;
  }
};

inline void pack(ByteWriter& out, const ModalityTable& table) {
  out.texts(table.names);
  out.list(table.of_word);
  out.text(table.main);
}

inline void unpack(ByteReader in, ModalityTable& table) {
  table = {in.texts(), in.list<std::uint8_t>(), std::string(in.text())};
  for (const std::string& name : table.names) {
    require(name.size() <= longest_modality, "a modality's name has ", name.size(), " bytes");
  }
}

/// As `Vocabulary::with_input_ids` takes them.
struct InputIdTable {
  std::vector<std::int64_t> ids{};
  std::int64_t words = 0;
};

inline void pack(ByteWriter& out, const WaitingList& list) {
  out.number<std::int64_t>(list.documents);
  out.list(list.entries);
}

inline void unpack(ByteReader in, WaitingList& list) { list = {in.number<std::int64_t>(), in.list<std::uint64_t>()}; }

inline void pack(ByteWriter& out, const InputIdTable& table) {
  out.list(table.ids);
  out.number(table.words);
}

inline void unpack(ByteReader in, InputIdTable& table) { table = {in.list<std::int64_t>(), in.number<std::int64_t>()}; }

inline void pack(ByteWriter& out, const std::vector<std::uint64_t>& numbers) { out.list(numbers); }
inline void unpack(ByteReader in, std::vector<std::uint64_t>& numbers) { numbers = in.list<std::uint64_t>(); }

}  // namespace kedge::detail
