// Which row of a table of metadata describes which document.
#pragma once

#include <algorithm>
#include <filesystem>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "kedge/corpus/variable.hpp"

namespace kedge::detail {

struct Join {
  /// For each document.
  std::vector<Index> rows{};
  /// The column of names, or nothing if the rows go by their order.
  std::string column{};
};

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
      are_numbers_ = are_numbers_ && number_in<Index>(names_.back());
    }
  }

  /// By the column with this name, or else by the one that holds the names, or else by order.
  [[nodiscard]] Join run(const std::string& column, bool of_files) const {
    if (!column.empty()) {
      NameMatch match = best_match(column_named(metadata_, column), of_files);
      require(match.fault.empty(), match.fault);
      return std::move(match.join);
    }
    std::optional<NameMatch> best;
    for (const Column& each : is_named_ ? metadata_ : Metadata()) {
      NameMatch match = best_match(each, of_files);
      if (best && best->fault.empty() && match.fault.empty()) {
        require(best->join.rows == match.join.rows, "the columns ", excerpt(best->join.column), " and ",
                excerpt(each.name()), " of the metadata both hold the documents' names; choose one (--join)");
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

 private:
  static bool is_better(const NameMatch& a, const NameMatch& b) {
    return std::pair(a.fault.empty(), a.found) > std::pair(b.fault.empty(), b.found);
  }

  /// Any column of small numbers has some of the documents' numbers by chance.
  [[nodiscard]] bool is_meant(const NameMatch& match) const {
    const Index size = std::min(documents_, metadata_.front().rows());
    const bool is_chance = are_numbered_ || (are_numbers_ && match.has_repeated_cells && 10 * match.found < 9 * size);
    return match.fault.empty() || (2 * match.found > size && !is_chance);
  }

  [[nodiscard]] NameMatch best_match(const Column& column, bool of_files) const {
    const Levels levels(column);
    NameMatch best = match(column, levels, levels.spellings, names_);
    for (const Shortening shortening : {Shortening::common_folder, Shortening::all_folders}) {
      if (of_files && !best.fault.empty()) {
        const std::vector<std::string> names = shortened(names_, shortening, true);
        NameMatch looser = match(column, levels, shortened(levels.spellings, shortening, false), names);
        const bool stay_apart = std::unordered_set<std::string_view>(names.begin(), names.end()).size() == names.size();
        best = stay_apart && is_better(looser, best) ? std::move(looser) : best;
      }
    }
    return best;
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
    Join join{std::vector<Index>(to_size(documents_))};
    std::iota(join.rows.begin(), join.rows.end(), 0);
    return join;
  }

  const Metadata& metadata_;
  Index documents_;
  bool is_named_;
  std::vector<std::string> names_;
  bool are_numbered_ = true;
  bool are_numbers_ = true;
};

}  // namespace kedge::detail
