#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "kedge/text/words/lexicon.hpp"

namespace kedge::detail {

inline constexpr std::size_t longest_phrase = 4;

/// Up to four ids, and then `no_string`.
using IdRun = std::array<StringId, longest_phrase>;
inline constexpr IdRun empty_run{no_string, no_string, no_string, no_string};

inline std::span<const StringId> ids_of(const IdRun& run) { return {run.begin(), std::ranges::find(run, no_string)}; }

struct IdRunHash {
  std::size_t operator()(const IdRun& run) const noexcept {
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(run.data()), sizeof(run)});
  }
};

/// One word or phrase in a document.
struct Occurrence {
  StringId term;
  /// Its first token's place in the document.
  std::uint32_t position;
  std::uint8_t length;
  bool follows_mark;
};

/// The runs of terms that count as one.
class Phrases {
 public:
  [[nodiscard]] bool empty() const { return terms_.empty(); }

  /// A stop entry such as "node.js" has punctuation within it, but no collocation does.
  void add(const IdRun& run, StringId term, bool crosses_marks = false) {
    terms_.try_emplace(run, Entry{term, crosses_marks});
    starts_.resize(std::max(starts_.size(), to_size(run.front()) + 1));
    at(starts_, run.front()) = true;
  }

  void remove(const std::function<bool(StringId term)>& is_removed) {
    std::erase_if(terms_, [&](const auto& entry) { return is_removed(entry.second.term); });
  }

  /// From left to right, the longest first.
  void join(std::vector<Occurrence>& words) const {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < words.size(); i += words[kept++].length) {
      words[kept] = longest_at(std::span(words).subspan(i));
    }
    words.resize(kept);
  }

 private:
  struct Entry {
    StringId term;
    bool crosses_marks;
  };

  [[nodiscard]] Occurrence longest_at(std::span<const Occurrence> words) const {
    Occurrence longest = words.front();
    if (longest.term >= std::ssize(starts_) || !at(starts_, longest.term)) {
      return longest;
    }
    IdRun run = empty_run;
    run.front() = longest.term;
    bool has_mark = false;
    for (std::size_t i = 1; i < std::min(words.size(), longest_phrase); ++i) {
      run.at(i) = words[i].term;
      has_mark = has_mark || words[i].follows_mark;
      if (const auto found = terms_.find(run); found != terms_.end() && (!has_mark || found->second.crosses_marks)) {
        longest.term = found->second.term;
        longest.length = static_cast<std::uint8_t>(i + 1);
      }
    }
    return longest;
  }

  std::unordered_map<IdRun, Entry, IdRunHash> terms_;
  std::vector<bool> starts_;
};

/// Finds collocations by their normalised mutual information, ln(n_ab n / (n_a n_b)) / ln(n / n_ab). A candidate is two
/// successive words or phrases a and b, with only stop words between them.
class CollocationCounts {
 public:
  /// `counts` has each term's occurrences.
  CollocationCounts(const Lexicon& lexicon, std::vector<Index> counts, Index tokens)
      : lexicon_(lexicon),
        counts_(std::move(counts)),
        tokens_(static_cast<double>(tokens)),
        least_count_(std::max<Index>(5, tokens / 200000)) {}

  void add(Index document, std::span<const Occurrence> words) {
    for (std::size_t first = 0; first < words.size(); ++first) {
      if (can_be_an_end(words[first])) {
        add_candidate(document, words.subspan(first));
      }
    }
    if (candidates_.size() > most_candidates) {
      ++forgotten_count_;
      std::erase_if(candidates_, [&](const auto& entry) { return entry.second.count <= forgotten_count_; });
    }
  }

  /// Each as a, the stop words and b, in the order of their ids.
  [[nodiscard]] std::vector<IdRun> collocations() const {
    std::vector<IdRun> found;
    for (const auto& [run, tally] : candidates_) {
      const auto together = static_cast<double>(tally.count);
      const double by_chance = static_cast<double>(at(counts_, run.front())) *
                               static_cast<double>(at(counts_, ids_of(run).back())) / tokens_;
      if (tally.count >= least_count_ && tally.has_spread &&
          std::log(together / by_chance) > least_score * std::log(tokens_ / together)) {
        found.push_back(run);
      }
    }
    std::ranges::sort(found);
    return found;
  }

 private:
  static constexpr double least_score = 0.5;
  /// Past this the rarest are forgotten, so that memory does not follow the text.
  static constexpr std::size_t most_candidates = std::size_t{1} << 22U;

  struct Tally {
    Index count = 0;
    Index first_document = 0;
    /// Whether a second document has it.
    bool has_spread = false;
  };

  [[nodiscard]] bool can_be_an_end(const Occurrence& word) const {
    return lexicon_.fate(word.term) == Fate::kept && at(counts_, word.term) >= least_count_;
  }

  void add_candidate(Index document, std::span<const Occurrence> words) {
    IdRun run = empty_run;
    run.front() = words.front().term;
    std::size_t length = words.front().length;
    for (std::size_t i = 1; i < words.size() && !words[i].follows_mark && (length += words[i].length) <= longest_phrase;
         ++i) {
      run.at(i) = words[i].term;
      if (can_be_an_end(words[i]) && words[i].term != run.front()) {
        Tally& tally = candidates_.try_emplace(run, Tally{0, document}).first->second;
        ++tally.count;
        tally.has_spread = tally.first_document != document;
      }
      if (lexicon_.fate(words[i].term) != Fate::stopped || words[i].length > 1) {
        return;
      }
    }
  }

  const Lexicon& lexicon_;
  std::vector<Index> counts_;
  double tokens_;
  Index least_count_;
  std::unordered_map<IdRun, Tally, IdRunHash> candidates_;
  Index forgotten_count_ = 0;
};

}  // namespace kedge::detail
