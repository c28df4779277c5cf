// Which row of a table of metadata describes which document.
#pragma once

#include <algorithm>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "kedge/core/range.hpp"
#include "kedge/metadata/typed_column.hpp"
#include "kedge/metadata/variable.hpp"

namespace kedge::detail {

struct Join {
  /// For each document.
  std::vector<Index> rows{};
  /// The column of names, or nothing if the rows go by their order.
  std::string column{};

  [[nodiscard]] bool keeps_order() const { return rows == ids_in({0, std::ssize(rows)}); }
};

/// Spreadsheets turn 007 into 7, and pandas turns 7 into 7.0. With `is_in_name`, letter07.txt is 7 too.
inline std::vector<std::string> plain_numbers(std::vector<std::string> cells, bool is_in_name) {
  constexpr std::string_view digits = "0123456789";
  for (std::string& cell : cells) {
    std::string number = cell.substr(0, cell.size() - (cell.ends_with(".0") ? 2 : 0));
    if (is_in_name) {
      number.erase(number.find_last_of(digits, number.rfind('.')) + 1);
      number.erase(0, number.find_last_not_of(digits) + 1);
    }
    if (!number.empty() && std::ranges::all_of(number, is_ascii_digit)) {
      cell = number.substr(std::min(number.find_first_not_of('0'), number.size() - 1));
    }
  }
  return cells;
}

/// With its dot, or nothing.
inline std::string_view ending_of(std::string_view path) {
  const std::size_t dot = path.find_last_of("./");
  const bool is_ending =
      dot != std::string_view::npos && path[dot] == '.' && std::ranges::any_of(path.substr(dot), is_ascii_letter);
  return is_ending ? path.substr(dot) : "";
}

/// How much of a file's path a table may leave out.
enum class Shortening : std::uint8_t { common_folder, all_folders };

/// Paths without their folders, their ending and their case. Only an ending that all have is sure to be one, unless
/// they are known to be `of_files`.
inline std::vector<std::string> shortened(std::vector<std::string> paths, Shortening shortening, bool of_files) {
  if (paths.empty()) {
    return paths;
  }
  std::size_t common = std::string::npos;
  bool share_ending = true;
  for (std::string& path : paths) {
    std::ranges::replace(path = in_ascii_lower(std::move(path)), '\\', '/');
    common = std::min(common, to_size(std::ranges::mismatch(path, paths.front()).in1 - path.begin()));
    share_ending = share_ending && ending_of(path) == ending_of(paths.front());
  }
  const std::size_t common_folder = paths.front().substr(0, common).rfind('/') + 1;
  for (std::string& path : paths) {
    path.resize(path.size() - (of_files || share_ending ? ending_of(path).size() : 0));
    path.erase(0, shortening == Shortening::all_folders ? path.rfind('/') + 1 : common_folder);
  }
  return paths;
}

/// How well one column holds the documents' names.
struct NameMatch {
  Join join{};
  /// The different names that have a row.
  Index found = 0;
  /// Why the join fails, or nothing.
  std::string fault{};
  bool has_repeated_cells = false;
};

class Joiner {
 public:
  /// `names` has an entry for each document, or none. The metadata has columns, and must outlive the joiner.
  Joiner(const Metadata& metadata, std::span<const std::string> names, Index documents)
      : metadata_(metadata), documents_(documents), is_named_(!names.empty()) {
    for (Index d = 0; d < documents; ++d) {
      names_.push_back(names.empty() ? std::to_string(d + 1) : metadata.front().rules().spelling(at(names, d)));
      are_numbered_ = are_numbered_ && names_.back() == std::to_string(d + 1);
      are_numbers_ = are_numbers_ && number_in<double>(names_.back());
    }
  }

  /// By the column with this name, or else by the one that holds the names, or else by order.
  [[nodiscard]] Join run(const std::string& column, bool of_files) const {
    if (!column.empty()) {
      NameMatch match = best_match(column_named(metadata_, column), of_files);
      if (NameMatch by_number = number_match(column_named(metadata_, column));
          !match.fault.empty() && by_number.fault.empty()) {
        return std::move(by_number.join);
      }
      require(match.fault.empty(), match.fault);
      return std::move(match.join);
    }
    std::optional<NameMatch> best;
    for (const Column& each : is_named_ ? metadata_ : Metadata()) {
      NameMatch match = best_match(each, of_files);
      if (best && best->fault.empty() && match.fault.empty()) {
        require(best->join.rows == match.join.rows, "the columns ", excerpt(best->join.column), " and ",
                excerpt(each.name()), " of the metadata both hold the documents' names; choose one (`join`)");
      } else if (is_meant(match) && (!best || is_better(match, *best))) {
        best = std::move(match);
      }
    }
    if (!best) {
      return by_order(of_files);
    }
    require(best->fault.empty(), best->fault);
    return std::move(best->join);
  }

  [[nodiscard]] NameMatch best_match(const Column& column, bool of_files) const {
    const Levels levels(column);
    NameMatch best = match(column, levels, levels.spellings, names_);
    for (const Shortening shortening : {Shortening::common_folder, Shortening::all_folders}) {
      if (of_files && !best.fault.empty()) {
        const std::vector<std::string> names = shortened(names_, shortening, true);
        NameMatch looser = match(column, levels, shortened(levels.spellings, shortening, false), names);
        best = stay_apart(names) && is_better(looser, best) ? std::move(looser) : best;
      }
    }
    if (are_numbers_ && !best.fault.empty()) {
      NameMatch looser = number_match(column);
      best = is_better(looser, best) ? std::move(looser) : best;
    }
    return best;
  }

 private:
  [[nodiscard]] bool stay_apart(const std::vector<std::string>& names) const {
    const auto different = [](const std::vector<std::string>& all) {
      return std::unordered_set<std::string_view>(all.begin(), all.end()).size();
    };
    return different(names) == different(names_);
  }

  [[nodiscard]] NameMatch number_match(const Column& column) const {
    const Levels levels(column);
    const std::vector<std::string> numbers = plain_numbers(names_, true);
    return match(column, levels, plain_numbers(levels.spellings, false), stay_apart(numbers) ? numbers : names_);
  }

  static bool is_better(const NameMatch& a, const NameMatch& b) {
    return std::pair(a.fault.empty(), a.found) > std::pair(b.fault.empty(), b.found);
  }

  /// Any column of small numbers has some of the documents' numbers by chance.
  [[nodiscard]] bool is_meant(const NameMatch& match) const {
    const Index size = std::min(documents_, metadata_.front().rows());
    const bool is_chance = are_numbered_ || (are_numbers_ && match.has_repeated_cells && 10 * match.found < 9 * size);
    return match.fault.empty() || (2 * match.found > size && !is_chance);
  }

  /// `keys` has one for each level, and `names` one for each document.
  [[nodiscard]] NameMatch match(const Column& column, const Levels& levels, const std::vector<std::string>& keys,
                                const std::vector<std::string>& names) const {
    struct Holders {
      Index first;
      Index second = -1;
      bool is_found = false;
    };
    NameMatch result{.join = {.column = column.name()}};
    std::unordered_map<std::string_view, Holders> holders;
    bool is_in_order = column.rows() == documents_;
    for (Index row = 0; row < column.rows(); ++row) {
      const Index level = at(levels.of_row, row);
      is_in_order = is_in_order && (level < 0 ? "" : at(keys, level)) == at(names, row);
      if (level >= 0 && !holders.try_emplace(at(keys, level), Holders{row}).second) {
        holders.at(at(keys, level)).second = row;
        result.has_repeated_cells = true;
      }
    }
    for (Index d = 0; d < documents_; ++d) {
      const auto entry = holders.find(at(names, d));
      const Holders rows = entry == holders.end() ? Holders{-1} : entry->second;
      result.found += rows.first >= 0 && !std::exchange(entry->second.is_found, true) ? 1 : 0;
      // Rows that repeat the names one for one leave no doubt.
      result.join.rows.push_back(is_in_order ? d : rows.first);
      if (result.fault.empty() && !is_in_order && (rows.first < 0 || rows.second >= 0)) {
        result.fault =
            concat("the column ", excerpt(column.name()), " of the metadata has ",
                   rows.first < 0 ? "no row" : concat("two rows, ", rows.first + 1, " and ", rows.second + 1, ','),
                   " for the document ", excerpt(at(names_, d)));
      }
    }
    return result;
  }

  [[nodiscard]] Join by_order(bool of_files) const {
    for (const Column& column : is_named_ ? metadata_ : Metadata()) {
      const NameMatch match = number_match(column);
      require(!match.fault.empty() || match.join.keeps_order(), "the column ", excerpt(column.name()),
              " of the metadata has the numbers in the documents' names, but in another order; join by it (`join`), "
              "or add a column of names");
    }
    require_rows(metadata_, documents_);
    // People and programs list such files in different orders.
    const bool is_listing = of_files && std::ranges::is_sorted(names_, {}, [](const std::string& name) {
                              return std::filesystem::path(name);
                            });
    const auto later = is_listing ? std::ranges::is_sorted_until(names_, is_naturally_before) : names_.end();
    if (later != names_.end()) {
      fail(
          "no column of the metadata holds the files' names, and its rows cannot go by their order, as it is unclear "
          "whether ",
          excerpt(*(later - 1)), " or ", excerpt(*later), " comes first; add a column of names");
    }
    return {ids_in({0, documents_})};
  }

  const Metadata& metadata_;
  Index documents_;
  bool is_named_;
  std::vector<std::string> names_;
  bool are_numbered_ = true;
  bool are_numbers_ = true;
};

/// For documents without names, whose `own` table has headings that the metadata has too. Returns nothing if no such
/// column speaks against the order of the rows. If `chosen` is not empty, it is the only one to try.
inline std::optional<Join> join_by_shared_column(const Metadata& own, const Metadata& metadata,
                                                 const std::string& chosen) {
  std::string fault;
  for (const Column& column : own) {
    const std::vector<Index> places = columns_called(metadata, column.name());
    if (places.empty() || column.name().empty() || (!chosen.empty() && places != columns_called(metadata, chosen))) {
      continue;
    }
    std::vector<std::string> names(to_size(column.rows()));
    for (Index row = 0; row < column.rows(); ++row) {
      at(names, row) = column[row];
    }
    NameMatch match = Joiner(metadata, names, column.rows()).best_match(at(metadata, places.front()), false);
    if (match.fault.empty() && (!match.has_repeated_cells || !match.join.keeps_order() || !chosen.empty())) {
      return std::move(match.join);
    }
    // A column that is no key only checks the order, which needs as many rows.
    const bool tells = !match.has_repeated_cells || column.rows() == metadata.front().rows() || !chosen.empty();
    fault = fault.empty() && tells ? match.fault : fault;
  }
  require(fault.empty(), "the documents' table and the metadata share a heading, but ", fault);
  return std::nullopt;
}

}  // namespace kedge::detail
