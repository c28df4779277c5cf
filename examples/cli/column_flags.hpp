// The flags for columns of metadata: joining them, selecting by them, and reading their dates.
#pragma once

#include <string>
#include <vector>

#include "commands.hpp"
#include "kedge/kedge.hpp"

namespace kedge::cli {

std::vector<Condition> conditions_of(const CorpusArguments& arguments);

DateOptions date_options_of(const CorpusArguments& arguments);

/// Refuses, before anything is read, flags for dates that no column could take.
void check_date_flags(const Arguments& arguments);

/// Fails now, not after a fit, if a column is missing or the flags for dates suit none.
void check_columns(const Arguments& arguments, const Metadata& metadata);

/// The flags for dates, which all the columns that a command names share.
class SharedDates {
 public:
  /// Throws if the flags suit none of those columns.
  SharedDates(const Arguments& arguments, const Metadata& metadata);

  /// The columns that the flags for dates may be meant for.
  static std::vector<std::string> columns_of(const Arguments& arguments);

  /// Those for a call that reads these columns, which are none if they hold no dates.
  [[nodiscard]] DateOptions for_columns(const std::vector<std::string>& columns) const;

 private:
  DateOptions given_;
  std::vector<std::string> names_;
  std::vector<DateOptions> suiting_;
};

}  // namespace kedge::cli
