#pragma once

// Which of the documents' texts fit into the report.

#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kedge/io/json.hpp"
#include "kedge/io/masking.hpp"
#include "kedge/report/data.hpp"

namespace kedge::detail {

/// For all of a report's texts together.
inline constexpr std::size_t report_text_bytes = 4'000'000;
inline constexpr std::size_t longest_report_cell = 200;

/// The start of the character that holds this byte.
inline std::size_t character_start(std::string_view text, std::size_t place) {
  const std::size_t earliest = place - std::min<std::size_t>(place, 3);
  while (place > earliest && place < text.size() && (static_cast<unsigned char>(text[place]) & 0xc0U) == 0x80) {
    --place;
  }
  return place;
}

/// Cut between characters if it is long, since a name or a cell may be a whole document.
inline std::string short_cell(std::string_view cell) {
  return cell.size() <= longest_report_cell
             ? std::string(cell)
             : std::string(cell.substr(0, character_start(cell, longest_report_cell))) + "...";
}

/// The most that any one may take if all are to fit into `budget`. What short ones leave goes to long ones.
inline std::size_t fair_limit(std::vector<std::size_t> sizes, std::size_t budget) {
  std::ranges::sort(sizes);
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    if (const std::size_t even = budget / (sizes.size() - i); sizes[i] > even) {
      return even;
    }
    budget -= sizes[i];
  }
  return std::string_view::npos;
}

/// Lower case in ASCII, and blanks for the underscores of phrases. Each byte keeps its place.
inline std::string roughly_folded(std::string_view text) {
  std::string folded(text);
  for (char& c : folded) {
    if (c >= 'A' && c <= 'Z') {
      c = static_cast<char>(c - 'A' + 'a');
    } else if (c == '_' || c == '\n') {
      c = ' ';
    }
  }
  return folded;
}

/// Where the words start in the text, in order. It needs no ICU and may be rough, as it only chooses where to cut.
inline std::vector<std::size_t> places_of_words(std::string_view text, const std::vector<std::string>& words,
                                                bool is_stemmed) {
  const std::string folded = roughly_folded(text);
  std::vector<std::size_t> places;
  for (const std::string& word : words) {
    std::string key = roughly_folded(word);
    if (is_stemmed && key.size() > 6) {
      key.resize(character_start(key, key.size() - 2));
    }
    // A letter of two bytes may be a capital in the text.
    if (key.size() > 6 && leading_character_size(key) == 2) {
      key.erase(0, 2);
    }
    for (std::size_t place = folded.find(key); place < folded.size(); place = folded.find(key, place + 1)) {
      if (place == 0 || folded[place - 1] < 'a' || folded[place - 1] > 'z') {
        places.push_back(place);
      }
    }
  }
  std::ranges::sort(places);
  return places;
}

/// The part of at most `limit` bytes around the most `places`. It ends at blanks if some are near.
inline std::string_view densest_part(std::string_view text, const std::vector<std::size_t>& places, std::size_t limit) {
  if (text.size() <= limit) {
    return text;
  }
  std::size_t middle = 0;
  for (std::size_t first = 0, last = 0, most = 0; last < places.size(); ++last) {
    while (places[last] - places[first] > limit / 4 * 3) {
      ++first;
    }
    if (last - first + 1 > most) {
      most = last - first + 1;
      middle = (places[first] + places[last]) / 2;
    }
  }
  const std::size_t start = std::min(middle - std::min(middle, limit / 2), text.size() - limit);
  const std::size_t begin = start + limit == text.size() ? character_start(text, std::min(start + 3, text.size()))
                                                         : character_start(text, start);
  std::string_view part = text.substr(begin);
  const std::size_t near = std::min<std::size_t>(40, limit / 8);
  if (const std::size_t blank = part.find_first_of(" \n"); begin > 0 && blank < near) {
    part.remove_prefix(blank + 1);
  }
  if (part.size() <= limit) {
    return part;
  }
  const std::size_t blank = part.find_last_of(" \n", limit);
  return part.substr(0, blank <= limit && limit - blank < near ? blank : character_start(part, limit));
}

/// Borrows `info`. A page gets sent around, so its texts have no links or addresses.
class ReportTexts {
 public:
  ReportTexts(const std::vector<ReportTopic>& topics, Vocabulary vocabulary, const DocumentInfo& info)
      : vocabulary_(std::move(vocabulary)),
        info_(&info),
        is_stemmed_(vocabulary_.text_settings().value_or(TextSettings{}).stem) {
    std::vector<std::size_t> sizes;
    for (const ReportTopic& topic : topics) {
      for (const ReportDocument& document : topic.documents) {
        texts_.try_emplace(document.id, info.openings.empty() ? "" : masked(at(info.openings, document.id)));
        sizes.push_back(whole(document.id).size());
      }
    }
    limit_ = fair_limit(std::move(sizes), report_text_bytes);
  }

  [[nodiscard]] const DocumentInfo& info() const { return *info_; }
  [[nodiscard]] bool is_stemmed() const { return is_stemmed_; }
  [[nodiscard]] std::string_view whole(Index document) const { return texts_.at(document); }

  /// All of the text if there is room, or else the part with most of the topic's words.
  [[nodiscard]] std::string_view part(const ReportDocument& document, const ReportTopic& topic) const {
    const std::string_view text = whole(document.id);
    if (text.size() <= limit_) {
      return text;
    }
    std::vector<std::string> words;
    for (const std::vector<Index>* ids : {&document.words, &at(topic.rankings, relevance_steps / 2)}) {
      for (const Index id : *ids) {
        words.emplace_back(vocabulary_.label(id));
      }
    }
    return densest_part(text, places_of_words(text, words, is_stemmed_), limit_);
  }

 private:
  Vocabulary vocabulary_;
  const DocumentInfo* info_;
  bool is_stemmed_;
  std::size_t limit_ = 0;
  std::map<Index, std::string> texts_;
};

}  // namespace kedge::detail
