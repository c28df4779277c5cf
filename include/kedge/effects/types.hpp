#pragma once

// The options and the results of `effects()`.

#include <string>
#include <vector>

#include "kedge/core/execution.hpp"
#include "kedge/metadata/variable.hpp"

namespace kedge {

/// These options say which groups of documents `effects()` compares. A level is one value of a column of metadata.
struct EffectOptions {
  /// The levels of this column are compared.
  std::string by{};
  /// Switching this on fits a smooth curve over the column's numbers or dates, in place of a share for each level.
  bool trend = false;
  /// The shares are given as if every level had the same mix of these columns.
  std::vector<std::string> adjust{};
  /// The intervals allow for documents with the same value in this column to resemble each other. If it is empty, they
  /// allow that for the passages of one text.
  std::string cluster{};
  /// Differences are measured from this level. By default it is the first.
  std::string versus{};
  /// Columns that hold dates are read with these options.
  DateOptions dates = DateOptions();
  /// Switching this on counts each document once. Otherwise a document counts by its tokens, as it does in a model's
  /// own shares.
  bool weigh_documents_equally = false;
  /// The threads, vector kernels and memory limit of the call.
  Execution execution{};
};

/// An estimate with its standard error and its 95% interval.
struct Interval {
  /// The estimate itself.
  double value = 0;
  /// The standard error. It is infinite if the estimate rests on one document or one cluster.
  double error = 0;
  /// The 95% interval begins here.
  double low = 0;
  /// The 95% interval ends here.
  double high = 0;
};

/// A level is a group of documents, or a point on a trend.
struct EffectLevel {
  /// The level's value as text, such as a category or a date.
  std::string name{};
  /// The level lies here on an axis, in the units of `Variable::positions`.
  double position = 0;
  /// The group has this many documents. For a point on a trend, they are the documents nearest to it.
  Index documents = 0;
};

/// `effects()` returns each topic's share in groups of documents, or over time.
struct Effects {
  /// The documents were grouped by the column with this name.
  std::string column{};
  /// The column was read as this kind of value.
  Variable::Kind kind = Variable::Kind::category;
  /// Whether the levels are points on a smooth curve.
  bool is_trend = false;
  /// The groups or points, in their natural order.
  std::vector<EffectLevel> levels{};
  /// `shares[level][topic]` is the topic's share of the tokens at that level, from 0 to 1.
  std::vector<std::vector<Interval>> shares{};
  /// `differences[level][topic]` is the topic's share at that level, less its share at the level `versus`.
  std::vector<std::vector<Interval>> differences{};
  /// Differences are measured from the level with this position in `levels`.
  Index versus = 0;
  /// These sentences say what a reader must know of the figures, such as how many documents were left out.
  std::vector<std::string> notes{};
  /// Whether a CSV file of these figures gets a byte-order mark, as the column's `CellRules` say.
  bool needs_byte_order_mark = false;
};

}  // namespace kedge
