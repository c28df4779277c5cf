#pragma once

// Which words of new documents join a model's vocabulary.

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "kedge/core/range.hpp"
#include "kedge/core/ranking.hpp"
#include "kedge/corpus/add_words_options.hpp"
#include "kedge/corpus/document.hpp"
#include "kedge/corpus/waiting_words.hpp"
#include "kedge/corpus/word_matching.hpp"

namespace kedge::detail {

/// A model's or a corpus's words, which may lack spellings, and the number of its documents.
struct WordSet {
  Vocabulary vocabulary;
  Index words;
  Index documents;

  /// The number of ids in the input.
  [[nodiscard]] Index width() const { return vocabulary.input_words().value_or(words); }
};

struct GrownWords {
  Vocabulary vocabulary;
  Index words;
  /// For each of the documents' words, or -1.
  std::vector<Index> new_ids;
  AddWordsReport report;
};

class WordAdder {
 public:
  /// `frequencies` are the numbers of documents that hold each of the `fresh` words.
  WordAdder(WordSet old, WordSet fresh, std::vector<Index> frequencies, const AddWordsOptions& options)
      : old_(std::move(old)),
        fresh_(std::move(fresh)),
        frequencies_(std::move(frequencies)),
        waiting_(waiting_of(old_.vocabulary).entries) {
    require(!is_spelled() || !fresh_.vocabulary.empty() || fresh_.words == 0,
            "new words need spellings, as the model's have, but the documents have no vocabulary");
    choose_filter(options);
    if (const TextRecipe* recipe = recipe_of(fresh_.vocabulary)) {
      for (const auto& [term, spelling] : recipe->spellings) {
        terms_.emplace(spelling, term);
      }
    }
  }

  GrownWords run() && {
    std::vector<Index> ids = known_ids();
    const std::vector<Index> joining = is_spelled() || old_.vocabulary.input_words() ? chosen(ids) : last_columns();
    Index words = old_.words;
    for (const Index w : joining) {
      at(ids, w) = words++;
    }
    // Bare columns must all keep their places, even those that the documents' own filter dropped.
    if (!is_spelled() && !old_.vocabulary.input_words()) {
      words = std::max(old_.words, fresh_.width());
      std::ranges::for_each(joining, [&](Index w) { at(ids, w) = fresh_.vocabulary.input_id(w); });
    }
    require_word_ids_fit(words);
    report_.added = words - old_.words;
    const Index counted =
        fresh_.documents > 0 ? old_.documents + fresh_.documents : waiting_of(old_.vocabulary).documents;
    return {with_waiting(with_ids_of(joining, with_spellings_of(joining)), {counted, std::move(waiting_).entries()}),
            words, std::move(ids), report_};
  }

 private:
  [[nodiscard]] bool is_spelled() const { return !old_.vocabulary.empty(); }

  /// The model's name for the modality of one of the documents' words, or nothing.
  [[nodiscard]] const std::string& modality_of(Index word) const {
    return at(counterparts_, modality_ids_of(fresh_.vocabulary)[word]);
  }

  void choose_filter(const AddWordsOptions& options) {
    const std::optional<WordChoice> choice = choice_of(old_.vocabulary);
    const std::optional<TextSettings> settings = old_.vocabulary.text_settings();
    WordFilter& filter = report_.filter;
    report_.knew_filter = choice.has_value();
    if (choice) {
      filter = choice->filter;
    } else if (is_spelled() && (settings || fresh_.vocabulary.text_settings())) {
      const Index documents = old_.documents > 0 ? old_.documents : fresh_.documents;
      filter = default_word_filter(documents);
      // The default of release 1.0, which stored no filter. The words that it dropped must not come in now.
      filter.max_share = documents < 20 ? 1 : 0.5;
    }
    filter = {options.min_documents.value_or(filter.min_documents), options.max_share.value_or(filter.max_share),
              options.max_words.value_or(filter.max_words)};
    check(filter);
    require(is_spelled() || old_.vocabulary.input_words() ||
                !(options.min_documents || options.max_share || options.max_words),
            "the model's words are bare columns, which keep their places, so new ones cannot be filtered");

    if (settings && !(settings->recipe && fresh_.vocabulary.text_summary())) {
      barred_.insert(settings->stop_words.begin(), settings->stop_words.end());
    }
    // A word that was not common before may fill the new documents: it is their news.
    const bool knows_common = choice && !options.max_share;
    if (knows_common) {
      barred_.insert(choice->too_common.begin(), choice->too_common.end());
    }
    most_holders_ = most_holders(filter, fresh_.documents + (knows_common ? old_.documents : 0));
  }

  /// The model's id for each of the documents' words, or -1.
  std::vector<Index> known_ids() {
    if (is_spelled()) {
      counterparts_ = counterparts_of(fresh_.vocabulary, old_.vocabulary);
      return match_words(fresh_.vocabulary, old_.vocabulary);
    }
    counterparts_.assign(fresh_.vocabulary.modalities().size(), old_.vocabulary.main_modality());
    std::vector<Index> ids(to_size(fresh_.words));
    for (Index w = 0; w < fresh_.words; ++w) {
      const Index input_id = fresh_.vocabulary.input_id(w);
      at(ids, w) = input_id < old_.width() ? old_.vocabulary.id_from_input(input_id).value_or(-1) : -1;
    }
    return ids;
  }

  [[nodiscard]] std::vector<Index> last_columns() const {
    std::vector<Index> columns = ids_in({0, fresh_.words});
    std::erase_if(columns, [&](Index w) { return fresh_.vocabulary.input_id(w) < old_.words; });
    return columns;
  }

  /// The documents' words that join the vocabulary, in their order.
  std::vector<Index> chosen(const std::vector<Index>& known) {
    std::vector<Index> passed;
    std::vector<Index> others;
    for (Index w = 0; w < fresh_.words; ++w) {
      if (at(known, w) >= 0 || at(frequencies_, w) == 0) {
        continue;
      }
      if (modality_of(w).empty() || (!is_spelled() && fresh_.vocabulary.input_id(w) < old_.width())) {
        ++report_.without_place;
      } else if (modality_of(w) != old_.vocabulary.main_modality()) {
        others.push_back(w);
      } else if (passes(w)) {
        passed.push_back(w);
      }
    }
    passed = within_limit(std::move(passed));
    passed.insert(passed.end(), others.begin(), others.end());
    std::ranges::sort(passed);
    return passed;
  }

  /// Counts a word that fails.
  bool passes(Index word) {
    if (at(frequencies_, word) > most_holders_ || barred_.contains(fresh_.vocabulary.label(word))) {
      ++report_.too_common;
      return false;
    }
    // The forms of a stem may be spelled differently each time.
    const std::string spelling = fresh_.vocabulary.label(word);
    const auto term = terms_.find(spelling);
    const std::string_view name = term == terms_.end() ? spelling : term->second;
    Index& documents = at(frequencies_, word);
    documents = waiting_.take(name, documents);
    const bool is_rare = documents < report_.filter.min_documents;
    if (is_rare) {
      ++report_.too_rare;
      waiting_.put(name, documents);
    }
    return !is_rare;
  }

  std::vector<Index> within_limit(std::vector<Index> words) {
    if (report_.filter.max_words == 0) {
      return words;
    }
    const Index room =
        std::max<Index>(0, report_.filter.max_words - std::ssize(words_of_modality(old_.vocabulary, old_.words, {})));
    report_.over_limit = std::max<Index>(0, std::ssize(words) - room);
    return top_ids(std::move(words), room, [&](Index w) { return at(frequencies_, w); });
  }

  [[nodiscard]] Vocabulary with_spellings_of(const std::vector<Index>& joining) const {
    const Vocabulary& old = old_.vocabulary;
    if (!is_spelled()) {
      return with_choice(Vocabulary(), choice_of(old));
    }
    std::vector<std::string> words(old.spellings().begin(), old.spellings().end());
    std::vector<std::string> modalities;
    modalities.reserve(words.size() + joining.size());
    for (Index w = 0; w < old_.words; ++w) {
      modalities.push_back(old.modality(w));
    }
    for (const Index w : joining) {
      words.push_back(fresh_.vocabulary.label(w));
      modalities.push_back(modality_of(w));
    }
    return with_choice(
        Vocabulary(std::move(words), modalities, settings_with(joining)).with_main_modality(old.main_modality()),
        choice_of(old));
  }

  /// The recipe learns the terms of the new words, so that their other forms are matched to them.
  [[nodiscard]] std::optional<TextSettings> settings_with(const std::vector<Index>& joining) const {
    std::optional<TextSettings> settings = old_.vocabulary.text_settings();
    const std::optional<TextSettings> fresh = fresh_.vocabulary.text_settings();
    if (settings && settings->recipe && fresh && fresh->recipe) {
      auto recipe = std::make_shared<TextRecipe>(*settings->recipe);
      for (const auto& [term, spelling] : fresh->recipe->spellings) {
        if (std::ranges::binary_search(joining, fresh_.vocabulary.find(spelling).value_or(-1))) {
          recipe->spellings.try_emplace(term, spelling);
        }
      }
      settings->recipe = std::move(recipe);
    }
    return settings;
  }

  /// Spelled words may come from any numbering, so they get input ids that no earlier file has.
  [[nodiscard]] Vocabulary with_ids_of(const std::vector<Index>& joining, const Vocabulary& grown) const {
    if (!old_.vocabulary.input_words()) {
      return grown;
    }
    const std::span<const Index> old_ids = input_ids_of(old_.vocabulary);
    std::vector<Index> ids(old_ids.begin(), old_ids.end());
    Index width = old_.width();
    for (const Index w : joining) {
      ids.push_back(is_spelled() ? width++ : fresh_.vocabulary.input_id(w));
    }
    return grown.with_input_ids(std::move(ids), is_spelled() ? width : std::max(width, fresh_.width()));
  }

  WordSet old_;
  WordSet fresh_;
  std::vector<Index> frequencies_;
  WaitingWords waiting_;
  /// By their spellings.
  std::unordered_map<std::string_view, std::string_view> terms_;
  std::vector<std::string> counterparts_;
  std::unordered_set<std::string> barred_;
  Index most_holders_ = 0;
  AddWordsReport report_;
};

}  // namespace kedge::detail
