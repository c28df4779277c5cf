#pragma once

// The options and the results of `effects()`.

#include <cstdint>
#include <optional>
#include <span>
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
  /// Differences are measured from this level. By default they are from the first point of a trend, or a first
  /// period of ten or more documents if there are no strata. Otherwise they are from all the other levels together.
  std::string versus{};
  /// Columns that hold dates are read with these options.
  DateOptions dates = DateOptions();
  /// Switching this on counts each document once. Otherwise a text counts by its tokens, up to four times the median.
  bool weigh_documents_equally = false;
  /// The threads, vector kernels and memory limit of the call.
  Execution execution{};
  /// The comparison or curve is repeated for each level of this column, in `Effects::within`.
  std::string within{};
  /// Switching this on finds the words of each topic that set each level apart, in `Effects::words`.
  bool words = false;
  /// The numbers of `by` and `within` are grouped into at most this many ranges, with about equally many documents. At
  /// 0 there are five if the values are too many to compare, and otherwise each value is a level.
  Index bins = 0;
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

/// A difference that is too large to be put down to chance or to wording.
struct Finding {
  /// What the sentence says.
  enum class Kind : std::uint8_t {
    /// The share at `level` is above or below that at the other levels.
    gap,
    /// The share rose over time.
    rose,
    /// The share fell over time.
    fell,
    /// The share was highest at `level`, which is neither the first period nor the last.
    peaked,
    /// The gap at `level` is not the same at every level of `EffectOptions::within`.
    interaction
  };

  /// It is about the topic with this number.
  Index topic = 0;
  /// A sentence, whose figures are those of the tables.
  std::string text{};
  /// What the sentence says.
  Kind kind = Kind::gap;
  /// The sentence is about the level with this position in `Effects::levels`, or about the slope if it is -1.
  Index level = 0;
  /// That level is set against this one, or against all the others if it is `Effects::all_others`.
  Index versus = 0;
  /// The difference of shares that the sentence states. For a slope, it is the change over the whole range.
  double size = 0;
  /// At these levels the share is clearly above that at the others.
  std::vector<Index> high_levels{};
  /// Whether most other fits have the topic, with at least half of the difference. Only `effects_across()` sets it.
  std::optional<bool> is_firm{};
};

/// `effects()` returns each topic's share in groups of documents, or over time.
struct Effects {
  /// Stands for all the other levels together, where the position of a level is expected.
  static constexpr Index all_others = -1;

  /// The documents were grouped by the column with this name.
  std::string column{};
  /// The column was read as this kind of value.
  Variable::Kind kind = Variable::Kind::category;
  /// Whether the levels are points on a smooth curve.
  bool is_trend = false;
  /// The groups or points, in their natural order.
  std::vector<EffectLevel> levels{};
  /// `shares[level][topic]` is the topic's share of the tokens at that level. A level's shares add up to 1.
  std::vector<std::vector<Interval>> shares{};
  /// `differences[level][topic]` is the topic's share at that level, less its share at `versus`.
  std::vector<std::vector<Interval>> differences{};
  /// Differences are measured from the level with this position in `levels`, or from `all_others`.
  Index versus = 0;
  /// These sentences say what a reader must know of the figures, such as how many documents were left out.
  std::vector<std::string> notes{};
  /// Whether a CSV file of these figures gets a byte-order mark, as the column's `CellRules` say.
  bool needs_byte_order_mark = false;
  /// Whether the levels are dates or years.
  bool is_time = false;
  /// `others[level][topic]` is the topic's share at all the other levels together.
  std::vector<std::vector<double>> others{};
  /// For a trend, `observed[level][topic]` is the share in the documents of that point alone, without smoothing.
  std::vector<std::vector<Interval>> observed{};
  /// `p_values[level][topic]` is the two-sided p-value of that difference, taken alone.
  std::vector<std::vector<double>> p_values{};
  /// `main_documents[level][topic]` counts the level's documents whose largest topic it is.
  std::vector<std::vector<Index>> main_documents{};
  /// With `EffectOptions::words`, `words[level][topic]` has the words that the topic uses clearly more there.
  std::vector<std::vector<std::vector<std::string>>> words{};
  /// For numbers and dates, each topic's change of share along a straight line, for each `slope_unit`.
  std::vector<Interval> slopes{};
  /// "year" or "day" for times, and empty for a step of 1 in other numbers.
  std::string slope_unit{};
  /// For each topic, the p-value of one test of whether it differs between any levels, allowing for wording.
  std::vector<double> topic_p_values{};
  /// The clear differences, the largest first. If the column has no bearing on the topics, 99 calls in 100 have none.
  std::vector<Finding> findings{};
  /// The name of the column `EffectOptions::within`, or empty.
  std::string within_column{};
  /// In an entry of `within`, the level of that column whose documents it is about.
  std::string within_level{};
  /// The same effects for each level of `within_column`.
  std::vector<Effects> within{};

  /// Returns the entries of `within` if there are any, and otherwise these effects themselves.
  [[nodiscard]] std::span<const Effects> tables() const {
    return within.empty() ? std::span(this, 1) : std::span(within);
  }

  /// Returns the name of the level `versus`, or "all others".
  [[nodiscard]] std::string versus_name() const {
    return versus == all_others ? "all others" : detail::at(levels, versus).name;
  }

  /// Returns a topic's share at the level `reference`, or at all levels but `level` if that is `all_others`.
  [[nodiscard]] double share_against(Index level, Index topic, Index reference) const {
    using detail::at;
    return reference == all_others ? at(at(others, level), topic) : at(at(shares, reference), topic).value;
  }
};

}  // namespace kedge
