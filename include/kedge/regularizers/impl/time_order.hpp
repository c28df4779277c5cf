#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "kedge/metadata/typed_column.hpp"
#include "kedge/metadata/variable.hpp"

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
class StampSorter {
 public:
  StampSorter(const Vocabulary& vocabulary, Index words, std::string_view modality)
      : name_(modality.empty() ? vocabulary.main_modality() : modality),
        ids_(words_of_modality(vocabulary, words, modality)) {
    require(!vocabulary.empty(), "time stamps are ordered by their spelling, but the corpus has no vocabulary");
    for (const Index id : ids_) {
      stamps_.push_back(vocabulary.label(id));
    }
  }

  [[nodiscard]] std::vector<Index> sorted(const DateOptions& dates, const CellRules& rules) const {
    const TypedColumn column({name_, stamps_, rules});
    const Reading reading = column.best(dates);
    if (!dates.empty() || reading.is_unclear) {
      require_fit(column, reading, "");
    }
    std::vector<Index> ids = sorted_by([&](Index place) {
      const Index level = at(column.levels().of_row, place);
      const std::optional<Time> time = level >= 0 && reading.fits() ? at(reading.values, level) : std::nullopt;
      return time ? Key{time->days} : Key{};
    });
    if (ids.empty()) {
      ids = sorted_by([&](Index place) {
        const int month = month_named(at(stamps_, place));
        return month > 0 ? Key{static_cast<double>(month)} : Key{};
      });
    }
    return ids.empty() ? as_numbered() : ids;
  }

 private:
  /// Compared from the front. Empty if the stamp cannot be read that way.
  using Key = std::vector<double>;

  /// Nothing unless the stamp at each place has a key.
  [[nodiscard]] std::vector<Index> sorted_by(FunctionRef<Key(Index)> key_at) const {
    std::vector<std::pair<Key, Index>> keyed;
    for (const Index id : ids_) {
      if (keyed.emplace_back(key_at(std::ssize(keyed)), id).first.empty()) {
        return {};
      }
    }
    std::ranges::sort(keyed);
    std::vector<Index> ids(keyed.size());
    std::ranges::transform(keyed, ids.begin(), [](const auto& stamp) { return stamp.second; });
    return ids;
  }

  /// Orders stamps such as week9 or 2020Q3. A year counts first, and must stand first among more than two numbers.
  [[nodiscard]] std::vector<Index> as_numbered() const {
    const std::string& first = stamps_.front();
    const std::string pattern = StampParts(first).pattern;
    return sorted_by([&](Index place) {
      const std::string& stamp = at(stamps_, place);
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

  std::string name_;
  std::vector<Index> ids_;
  std::vector<std::string> stamps_;
};

}  // namespace detail

KEDGE_FUNC std::vector<Index> time_order(const AnyWords& corpus, std::string_view modality, const DateOptions& dates,
                                         const CellRules& rules) {
  return detail::StampSorter(corpus.vocabulary(), corpus.words(), modality).sorted(dates, rules);
}

KEDGE_FUNC std::vector<Index> time_order(const AnyWords& corpus, std::string_view modality, DateOrder order) {
  return time_order(corpus, modality, DateOptions{order});
}

}  // namespace kedge
