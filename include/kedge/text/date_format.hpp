// Dates by an ICU pattern, and the pattern to suggest for some cells.
#pragma once

#include <unicode/gregocal.h>
#include <unicode/smpdtfmt.h>

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kedge/metadata/cell_readers.hpp"
#include "kedge/text/languages.hpp"
#include "kedge/text/splitting/characters.hpp"

namespace kedge::detail {

/// The shortest period that a pattern tells. Throws on the slips that ICU would read as other dates.
inline Period precision_of(std::string_view pattern) {
  std::string fields;
  for (bool is_quoted = false; const char c : pattern) {
    is_quoted = is_quoted != (c == '\'');
    fields.append(is_quoted ? 0 : 1, c);
  }
  const auto has = [&](std::string_view letters) { return fields.find_first_of(letters) != std::string::npos; };
  require(!has("%") && has("yuY") && has("w") == has("Y") && !(has("D") && has("ML")) && (!has("m") || has("HhkK")) &&
              (!has("hK") || has("abB")),
          "the format (`format`) must be unix, unix-ms, excel or an ICU pattern such as 'dd/MM/yyyy HH:mm', got ",
          excerpt(pattern),
          "; y is the year, M the month, d the day, H the hour and m the minute, and h needs a for AM or PM");
  constexpr std::array<std::pair<std::string_view, Period>, 5> periods{{{"HhkK", Period::hour},
                                                                        {"dD", Period::day},
                                                                        {"w", Period::week},
                                                                        {"ML", Period::month},
                                                                        {"Qq", Period::quarter}}};
  for (const auto& [letters, period] : periods) {
    if (has(letters)) {
      return period;
    }
  }
  return Period::year;
}

inline TimeReader icu_time_reader(const DateOptions& dates) {
  const Period precision = precision_of(dates.format);
  std::shared_ptr<icu::SimpleDateFormat> format;
  const auto open = [&](UErrorCode& status) {
    const std::string locale = (dates.language.empty() ? "en" : dates.language) + "@calendar=iso8601";
    format = std::make_shared<icu::SimpleDateFormat>(icu::UnicodeString::fromUTF8(dates.format),
                                                     icu::Locale(locale.c_str()), status);
  };
  require_icu(call_icu(0, open), "read the format of dates");
  format->setTimeZone(*icu::TimeZone::getGMT());
  format->setCalendarLenient(0);
  return [format, precision](std::string_view cell) {
    std::optional<Time> time;
    call_icu(cell.size(), [&](UErrorCode& status) {
      const auto text = icu::UnicodeString::fromUTF8({cell.data(), static_cast<std::int32_t>(cell.size())});
      const std::unique_ptr<icu::Calendar> calendar(format->getCalendar()->clone());
      if (icu::ParsePosition end; calendar) {
        calendar->clear();
        format->parse(text, *calendar, end);
        const auto field = [&](UCalendarDateFields name) { return calendar->get(name, status); };
        // By the fields, so that a time stays in its own zone.
        const int year = field(UCAL_YEAR);
        const std::optional<double> day = days_of(year, field(UCAL_MONTH) + 1, field(UCAL_DATE));
        const double days = day.value_or(0) + field(UCAL_MILLISECONDS_IN_DAY) / 864e5;
        if (end.getIndex() == text.length() && U_SUCCESS(status) != 0 && day && year >= 1000 && year <= 9999) {
          time = Time{days, precision};
        }
      }
    });
    return time;
  };
}

/// A cell's runs of digits, of letters and of other characters.
inline std::vector<std::string> runs_of(std::string_view cell) {
  std::vector<std::string> runs;
  for (int last = -1; !cell.empty();) {
    const UChar32 c = take_character(cell);
    const int kind = (c < 0x80 && u_isdigit(c) != 0 ? 1 : 0) + (u_isalpha(c) != 0 ? 2 : 0);
    append_character(c, std::exchange(last, kind) == kind ? runs.back() : runs.emplace_back());
  }
  return runs;
}

/// The pattern of a cell whose short numbers are, from the left, the `fields`. Its longest word is the month, if the
/// fields have none.
inline std::string pattern_of(const std::vector<std::string>& runs, std::string_view fields) {
  const auto letters = [](const std::string& run) {
    std::string_view rest = run;
    return u_isalpha(take_character(rest)) != 0 ? run.size() : 0;
  };
  const std::string& longest = *std::ranges::max_element(runs, {}, letters);
  const bool names_month = fields.find('M') == std::string_view::npos;
  std::string pattern;
  for (const std::string& run : runs) {
    if (is_ascii_digit(run.front()) && run.size() == 4) {
      pattern += 'y';
    } else if (is_ascii_digit(run.front()) && !fields.empty()) {
      pattern.append(fields.front() == 'y' ? 2 : 1, fields.front());
      fields.remove_prefix(1);
    } else if (&run == &longest && names_month && letters(run) > 0) {
      pattern += run.size() > 3 ? "MMMM" : "MMM";
    } else {
      pattern += std::ranges::any_of(run, is_ascii_letter) ? '\'' + run + '\'' : run;
    }
  }
  return pattern;
}

inline std::vector<std::string> likely_formats(const std::string& cell) {
  if (number_in<double>(cell)) {
    return {"yyyyMM", "yyyyMMdd", "yyyyMMddHHmmss", "excel", "unix", "unix-ms"};
  }
  const std::vector<std::string> runs = runs_of(cell);
  const auto numbers = std::ranges::count_if(runs, [](const std::string& run) { return is_ascii_digit(run.front()); });
  const bool has_year =
      std::ranges::any_of(runs, [](const std::string& run) { return run.size() == 4 && is_ascii_digit(run.front()); });
  if (numbers == 0 || numbers > 6 || runs.size() > 16) {
    return {};
  }
  std::vector<std::string> formats;
  const auto with_year = {"dHms", "MdHms", "dMHms"};
  const auto with_short_year = {numbers == 1 ? "y" : "dyHms"};
  for (const char* fields : has_year ? with_year : with_short_year) {
    formats.push_back(pattern_of(runs, fields));
  }
  // Without a month, any numbers would fit.
  std::erase_if(formats, [](const std::string& format) { return format.find('M') == std::string::npos; });
  return formats;
}

inline std::string date_advice(std::span<const std::string> cells) {
  constexpr std::size_t most_tried = 500;
  const auto reads_all = [&](const DateOptions& dates) {
    static constexpr UnicodeTools tools{nullptr, icu_time_reader, nullptr};
    const TimeReader read = formatted_time_reader(dates, {.unicode = &tools});
    return std::ranges::all_of(cells.first(std::min(cells.size(), most_tried)),
                               [&](const std::string& cell) { return read(cell).has_value(); });
  };
  const auto has_words = [](const std::string& format) { return format.find("MMM") != std::string::npos; };
  for (const std::string& format : likely_formats(cells.front())) {
    for (const Language& language : std::span(known_languages).first(has_words(format) ? known_languages.size() : 1)) {
      if (reads_all({.format = format, .language = std::string(language.code)})) {
        const char* const quote = format.find('\'') == std::string::npos ? "'" : "\"";
        return concat("`format = ", quote, format, quote, '`',
                      language.code == "en" ? "" : concat(" `language = ", language.code, '`'));
      }
    }
  }
  return "";
}

}  // namespace kedge::detail
