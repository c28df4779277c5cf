#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "kedge/text/words/lexicon.hpp"

namespace kedge::detail {

inline constexpr std::size_t longest_phrase = 4;

/// Up to four ids, and then `no_string`.
using IdRun = std::array<StringId, longest_phrase>;
inline constexpr IdRun empty_run{no_string, no_string, no_string, no_string};

inline std::span<const StringId> ids_of(const IdRun& run) { return {run.begin(), std::ranges::find(run, no_string)}; }

/// Numbers runs in the order that they first come.
class RunTable {
 public:
  [[nodiscard]] StringId size() const { return table_.size(); }
  [[nodiscard]] StringId find(std::span<const StringId> run) const { return table_.find(bytes_of(run)); }
  StringId id_of(std::span<const StringId> run) { return table_.id_of(bytes_of(run)); }

  [[nodiscard]] IdRun operator[](StringId id) const {
    IdRun run = empty_run;
    table_[id].copy(reinterpret_cast<char*>(run.data()), sizeof(run));
    return run;
  }

 private:
  StringTable table_;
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
  [[nodiscard]] bool empty() const { return entries_.empty(); }

  /// A stop entry such as "node.js" has punctuation within it, but no collocation does.
  void add(const IdRun& run, StringId term, bool crosses_marks = false) {
    StringId id = no_string;
    for (std::size_t length = 2; length <= ids_of(run).size(); ++length) {
      id = runs_.id_of({run.data(), length});
    }
    entries_.resize(to_size(runs_.size()));
    if (at(entries_, id).term == no_string) {
      at(entries_, id) = {term, crosses_marks};
    }
    roles_.resize(std::max(roles_.size(), to_size(std::max(run[0], run[1])) + 1));
    at(roles_, run[0]).is_first = true;
    at(roles_, run[1]).is_second = true;
  }

  void remove(const std::function<bool(StringId term)>& is_removed) {
    for (Entry& entry : entries_) {
      entry = entry.term != no_string && is_removed(entry.term) ? Entry{} : entry;
    }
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
  /// A run that only begins a phrase has no term.
  struct Entry {
    StringId term = no_string;
    bool crosses_marks = false;
  };

  /// Whether a term is the first or second of any phrase, which rules out most runs without a search.
  struct Role {
    bool is_first = false;
    bool is_second = false;
  };

  [[nodiscard]] Role role_of(const Occurrence& word) const {
    return word.term < std::ssize(roles_) ? at(roles_, word.term) : Role{};
  }

  [[nodiscard]] Occurrence longest_at(std::span<const Occurrence> words) const {
    Occurrence longest = words.front();
    if (words.size() < 2 || !role_of(words[0]).is_first || !role_of(words[1]).is_second) {
      return longest;
    }
    IdRun run = empty_run;
    run.front() = longest.term;
    bool has_mark = false;
    for (std::size_t i = 1; i < std::min(words.size(), longest_phrase); ++i) {
      run.at(i) = words[i].term;
      has_mark = has_mark || words[i].follows_mark;
      const StringId id = runs_.find({run.data(), i + 1});
      if (id == no_string) {
        break;
      }
      if (const Entry& entry = at(entries_, id); entry.term != no_string && (!has_mark || entry.crosses_marks)) {
        longest.term = entry.term;
        longest.length = static_cast<std::uint8_t>(i + 1);
      }
    }
    return longest;
  }

  RunTable runs_;
  std::vector<Entry> entries_;
  std::vector<Role> roles_;
};

/// Finds collocations by their normalised mutual information, ln(n_ab n / (n_a n_b)) / ln(n / n_ab). A candidate is two
/// successive words or phrases a and b, with only stop words between them.
class CollocationCounts {
 public:
  /// `counts` has each term's occurrences.
  CollocationCounts(const Lexicon& lexicon, std::vector<Index> counts)
      : lexicon_(lexicon),
        counts_(std::move(counts)),
        tokens_(std::accumulate(counts_.begin(), counts_.end(), 0.0)),
        least_count_(std::max<Index>(5, static_cast<Index>(tokens_) / 200000)) {}

  void add(Index document, std::span<const Occurrence> words) {
    for (std::size_t first = 0; first < words.size(); ++first) {
      if (can_be_an_end(words[first])) {
        add_candidate(document, words.subspan(first));
      }
    }
    if (tallies_.size() > most_candidates) {
      forget_the_rarest();
    }
  }

  /// Each as a, the stop words and b, in the order of their ids.
  [[nodiscard]] std::vector<IdRun> collocations() const {
    std::vector<IdRun> found;
    for (StringId id = 0; id < candidates_.size(); ++id) {
      const Tally& tally = at(tallies_, id);
      if (tally.count < least_count_ || !tally.has_spread) {
        continue;
      }
      const IdRun run = candidates_[id];
      const auto together = static_cast<double>(tally.count);
      const double by_chance = static_cast<double>(at(counts_, run.front())) *
                               static_cast<double>(at(counts_, ids_of(run).back())) / tokens_;
      if (std::log(together / by_chance) > least_score * std::log(tokens_ / together)) {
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

  void forget_the_rarest() {
    ++forgotten_count_;
    const RunTable all = std::exchange(candidates_, {});
    for (StringId id = 0; id < all.size(); ++id) {
      if (const IdRun run = all[id]; at(tallies_, id).count > forgotten_count_) {
        at(tallies_, candidates_.id_of(ids_of(run))) = at(tallies_, id);
      }
    }
    tallies_.resize(to_size(candidates_.size()));
  }

  void add_candidate(Index document, std::span<const Occurrence> words) {
    IdRun run = empty_run;
    run.front() = words.front().term;
    std::size_t length = words.front().length;
    for (std::size_t i = 1; i < words.size() && !words[i].follows_mark && (length += words[i].length) <= longest_phrase;
         ++i) {
      run.at(i) = words[i].term;
      if (can_be_an_end(words[i]) && words[i].term != run.front()) {
        const StringId id = candidates_.id_of({run.data(), i + 1});
        Tally& tally = id < std::ssize(tallies_) ? at(tallies_, id) : tallies_.emplace_back(Tally{0, document});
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
  RunTable candidates_;
  std::vector<Tally> tallies_;
  Index forgotten_count_ = 0;
};

}  // namespace kedge::detail
