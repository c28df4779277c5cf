#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kedge/text/options.hpp"

namespace kedge::detail {

/// Chooses texts by their metadata as they come, and keeps that of the chosen. It comes from the texts' own table, from
/// the options, or from both.
class RowKeeper {
 public:
  RowKeeper(const TextOptions& options, bool keeps_cells)
      : given_(options.metadata), conditions_(options.where), keeps_cells_(keeps_cells) {
    require_rows(given_, given_rows());
  }

  /// Before the first row. Only the columns that are `kept` go into the metadata.
  void name_columns(std::vector<std::string> names, std::vector<Index> kept) {
    names_ = std::move(names);
    kept_ = std::move(kept);
    cells_.resize(keeps_cells_ ? kept_.size() : 0);
  }

  /// The texts so far, chosen or not.
  [[nodiscard]] Index rows() const { return rows_; }

  /// Whether the next text is chosen. `own` gives its cell in a column of its own table.
  bool takes(FunctionRef<std::string_view(Index)> own) {
    const Index row = rows_++;
    const auto cell = [&](Index column) -> std::string_view {
      return column < std::ssize(names_) ? own(column) : at(given_, column - std::ssize(names_))[row];
    };
    // Where the metadata has run out, the rest is only counted, for the error.
    if ((!given_.empty() && row >= given_rows()) || (!conditions_.empty() && !selection().passes(cell))) {
      return false;
    }
    if (keeps_cells_ && !given_.empty()) {
      chosen_.push_back(row);
    }
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      cells_[i].emplace_back(own(kept_[i]));
    }
    return true;
  }

  /// With a row for each chosen text.
  Metadata finish() && {
    require_rows(given_, rows_);
    selection().require_each_was_met();
    Metadata metadata;
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      metadata.emplace_back(at(names_, kept_[i]), std::exchange(cells_[i], {}));
    }
    for (const Column& column : given_) {
      metadata.push_back(column.select(chosen_));
    }
    return metadata;
  }

 private:
  [[nodiscard]] Index given_rows() const { return given_.empty() ? 0 : given_.front().rows(); }

  Selection& selection() {
    if (!selection_) {
      std::vector<std::string> names = names_of(given_);
      names.insert(names.begin(), names_.begin(), names_.end());
      selection_.emplace(conditions_, names);
    }
    return *selection_;
  }

  Metadata given_;
  std::vector<Condition> conditions_;
  bool keeps_cells_;
  std::vector<std::string> names_;
  std::vector<Index> kept_;
  std::optional<Selection> selection_;
  Index rows_ = 0;
  std::vector<Index> chosen_;
  std::vector<std::vector<std::string>> cells_;
};

}  // namespace kedge::detail
