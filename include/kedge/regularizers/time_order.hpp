#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kedge/corpus/dates.hpp"
#include "kedge/regularizers/has_words.hpp"

namespace kedge {
namespace detail {

/// A spelling taken apart: "2020Q3" has the pattern "#Q#" and the numbers 2020 and 3.
struct StampParts {
  explicit StampParts(std::string_view text) {
    for (bool was_digit = false; const char c : text) {
      const bool is_digit = c >= '0' && c <= '9';
      if (is_digit && was_digit) {
        numbers.back() = 10 * numbers.back() + (c - '0');
      } else if (is_digit) {
        numbers.push_back(c - '0');
        pattern += '#';
      } else {
        pattern += c;
      }
      was_digit = is_digit;
    }
  }

  std::string pattern;
  std::vector<double> numbers;
};

/// Orders the words of a modality by the first way of reading them that suits them all.
template <HasWords Words>
class StampSorter {
 public:
  StampSorter(const Words& corpus, std::string_view modality)
      : vocabulary_(corpus.vocabulary()), ids_(words_of_modality(vocabulary_, corpus.words(), modality)) {
    require(!vocabulary_.empty(), "time stamps are ordered by their spelling, but the corpus has no vocabulary");
  }

  [[nodiscard]] std::vector<Index> sorted(DateOrder order) const {
    if (std::vector<Index> ids = as_dates(order); !ids.empty()) {
      return ids;
    }
    for (const auto read : {number_key, month_key}) {
      if (std::vector<Index> ids = sorted_by(read); !ids.empty()) {
        return ids;
      }
    }
    return as_numbered();
  }

 private:
  /// Compared from the front. Empty if the stamp cannot be read that way.
  using Key = std::vector<double>;

  static Key number_key(const std::string& stamp) {
    const std::optional<double> number = number_in<double>(stamp);
    return number && std::isfinite(*number) ? Key{*number} : Key{};
  }

  static Key month_key(const std::string& stamp) {
    const unsigned month = month_named(stamp);
    return month > 0 ? Key{static_cast<double>(month)} : Key{};
  }

  /// The numbers after the day put the times of one day in order.
  static Key date_key(const std::string& stamp, DateOrder order) {
    const std::optional<Day> day = day_in(stamp, order);
    if (!day) {
      return {};
    }
    Key key = StampParts(stamp).numbers;
    key.insert(key.begin(), static_cast<double>(day->time_since_epoch().count()));
    return key;
  }

  /// Nothing unless `read` takes every stamp.
  template <class Read>
  [[nodiscard]] std::vector<Index> sorted_by(const Read& read) const {
    std::vector<std::pair<Key, Index>> keyed;
    for (const Index id : ids_) {
      if (keyed.emplace_back(read(vocabulary_.label(id)), id).first.empty()) {
        return {};
      }
    }
    std::ranges::sort(keyed);
    std::vector<Index> ids(keyed.size());
    std::ranges::transform(keyed, ids.begin(), [](const auto& stamp) { return stamp.second; });
    return ids;
  }

  [[nodiscard]] std::vector<Index> as_dates(DateOrder order) const {
    const auto read = [&](DateOrder as) {
      return sorted_by([&](const std::string& stamp) { return date_key(stamp, as); });
    };
    const std::vector<Index> day_first = read(DateOrder::day_first);
    const std::vector<Index> month_first = read(DateOrder::month_first);
    if (order != DateOrder::automatic) {
      const std::vector<Index>& ids = order == DateOrder::day_first ? day_first : month_first;
      require(!ids.empty() || day_first == month_first,
              "the time stamps have the other order of day and month (--date-order)");
      return ids;
    }
    require(day_first.empty() || month_first.empty() || day_first == month_first,
            "the time stamps may have the day or the month first; set the order (--date-order) to day-first or "
            "month-first");
    return day_first.empty() ? month_first : day_first;
  }

  /// As in week9 or 2020Q3. A year counts first, and must stand first among more than two numbers.
  [[nodiscard]] std::vector<Index> as_numbered() const {
    const std::string first = vocabulary_.label(ids_.front());
    const std::string pattern = StampParts(first).pattern;
    return sorted_by([&](const std::string& stamp) {
      StampParts parts(stamp);
      Key& key = parts.numbers;
      if (key.size() == 2 && key[0] < 1000 && key[1] >= 1000) {
        std::swap(key[0], key[1]);
      }
      require(parts.pattern == pattern && !key.empty() && (key.size() <= 2 || key[0] >= 1000),
              "cannot tell the time of ", excerpt(stamp), stamp == first ? "" : " against " + excerpt(first),
              "; time stamps must all be dates, numbers, months, or one text with numbers in it such as 2020Q3");
      return key;
    });
  }

  Vocabulary vocabulary_;
  std::vector<Index> ids_;
};

}  // namespace detail

/// Returns the ids of a modality's words from the earliest to the latest, for `TimeSmoothing`. The words must all be
/// dates, numbers, English months, or one text with numbers in it, such as week9 or 2020Q3. `corpus` is a `Corpus`, a
/// `DiskCorpus` or a `Model`.
template <detail::HasWords Words>
std::vector<Index> time_order(const Words& corpus, std::string_view modality, DateOrder order = DateOrder::automatic) {
  return detail::StampSorter<Words>(corpus, modality).sorted(order);
}

}  // namespace kedge
