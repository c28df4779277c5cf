#pragma once

// From split text to counts, a vocabulary and a summary.

#include <algorithm>
#include <array>
#include <memory>
#include <numeric>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "kedge/text/words/duplicates.hpp"
#include "kedge/text/words/repeated_text.hpp"
#include "kedge/text/words/word_choice.hpp"

namespace kedge::detail {

/// Makes every choice when it is made. `write` then gives the counts, and `vocabulary` the rest.
class TextCounting {
 public:
  TextCounting(const TextOptions& options, SplitText text)
      : options_(options), worded_(options, std::move(text)), census_(prepared()) {
    remove_uninformative(options, worded_, census_, spared_);
    choose_words();
    while (is_new() && remove_rare_phrases()) {
      census_ = TermCensus(worded_);
      choose_words();
    }
    note_doubts();
  }

  [[nodiscard]] Index words() const { return std::ssize(kept_); }

  /// Calls `add(word, count)` for each non-zero of a document, and then `end(notes)`. With `keep_order`,
  /// the document's positions go to `order()`.
  void write(FunctionRef<void(Index, double)> add, FunctionRef<void(DocumentNotes)> end,
             FunctionRef<OrderBuilder&()> order) {
    const std::vector<Index> ids = positions_in(kept_, worded_.lexicon.size());
    // The words that are not kept share the first count.
    std::vector<Index> counts(kept_.size() + 1);
    std::vector<Index> held;
    std::vector<std::uint64_t> marks(kept_.size() / 64 + 1);
    DocumentNotes notes;
    const auto write_document = [&](const WordedText::Document& document) {
      held.resize(document.words.size() + 1);
      counts.front() = 1;
      std::size_t size = 0;
      for (const Occurrence& word : document.words) {
        held[size] = at(ids, word.term);
        size += at(counts, held[size] + 1)++ == 0 ? 1U : 0U;
      }
      held.resize(size);
      sort_distinct(held, marks);
      for (const Index word : held) {
        add(word, static_cast<double>(std::exchange(at(counts, word + 1), 0)));
      }
      if (held.empty() && !document.words.empty()) {
        const auto fate_of = [&](const Occurrence& word) { return worded_.lexicon.fate(word.term); };
        ++emptied_.at(static_cast<std::size_t>(fate_of(std::ranges::max(document.words, {}, fate_of))));
      }
      if (options_.keep_order) {
        write_order(document, ids, order());
      }
      notes.original = worded_.originals.empty() ? -1 : at(worded_.originals, document.id);
      end(std::move(notes));
    };
    worded_.for_each(write_document, 1, &notes);
  }

  Vocabulary vocabulary() && {
    std::vector<std::string> spellings = census_.spellings_of(kept_);
    const WordChoice choice{{filter_.min_documents, filter_.max_share, filter_.max_words},
                            census_.spellings_of(terms_with(Fate::too_common, census_, worded_.lexicon))};
    TextSettings settings = options_.settings;
    worded_.recipe.summary = summary();
    std::erase_if(worded_.recipe.mended, [&](const std::string& name) {
      const StringId term = worded_.lexicon.term_named(name);
      return is_new() && (is_rare(term) || is_no_word(worded_.lexicon.fate(term)));
    });
    for (Index w = 0; w < words(); ++w) {
      worded_.recipe.spellings.try_emplace(worded_.lexicon.name(static_cast<StringId>(at(kept_, w))), at(spellings, w));
    }
    settings.recipe = std::make_shared<const TextRecipe>(std::move(worded_.recipe));
    const Vocabulary made = with_choice(Vocabulary(std::move(spellings), {}, std::move(settings)), choice);
    return filter_.remember_ids && words() < candidates_ ? made.with_input_ids(places_, candidates_) : made;
  }

 private:
  static constexpr std::array<const char*, 7> step_names{"numbers and short words",
                                                         "emoji",
                                                         "stop words",
                                                         "frequent words that tell nothing of any topic",
                                                         "words in too few documents",
                                                         "words in too many documents",
                                                         "the rarest words past the limit"};

  static void write_order(const WordedText::Document& document, const std::vector<Index>& ids, OrderBuilder& order) {
    for (const Occurrence& word : document.words) {
      if (const Index id = at(ids, word.term); id >= 0) {
        order.add(id);
      }
    }
  }

  /// Whether there is anything to learn, as there is not for the text of a model.
  [[nodiscard]] bool is_new() const { return !options_.settings.recipe; }

  /// Repeats go before phrases are learned, as they would make a phrase of all that they say.
  WordedText& prepared() {
    if (options_.drop_duplicates) {
      duplicates_ = drop_duplicates(worded_);
    }
    if (is_new()) {
      spared_ = spare(options_.kept_words, worded_);
      learn_phrases(options_.settings, worded_);
    }
    return worded_;
  }

  void choose_words() {
    const Index documents = worded_.text.store.documents() - duplicates_.documents;
    filter_ = filter_of(options_, documents);
    const std::vector<Index> candidates = terms_with(Fate::kept, census_, worded_.lexicon);
    candidates_ = std::ssize(candidates);
    places_ = apply_filter(filter_, candidates, documents, census_, spared_, worded_.lexicon);
    kept_ = picked(candidates, places_);
  }

  /// A model is shared, so it must hold no word that was left out for being rare.
  [[nodiscard]] bool is_rare(StringId term) const {
    const Fate fate = worded_.lexicon.fate(term);
    const bool is_absent = fate == Fate::kept && (term >= std::ssize(census_.tokens) || at(census_.tokens, term) == 0);
    return (is_absent || fate == Fate::too_rare || fate == Fate::over_limit) && std::ranges::count(spared_, term) == 0;
  }

  /// Their words may be common enough on their own. Returns whether the words must be chosen again.
  bool remove_rare_phrases() {
    worded_.remove_phrases([&](StringId term) { return is_rare(term); });
    if (std::ranges::none_of(census_.phrase_terms(),
                             [&](Index term) { return is_rare(static_cast<StringId>(term)); })) {
      return false;
    }
    for (StringId term = 0; term < worded_.lexicon.size(); ++term) {
      if (worded_.lexicon.fate(term) >= Fate::too_rare) {
        worded_.lexicon.set_fate(term, Fate::kept);
      }
    }
    return true;
  }

  [[nodiscard]] TextStep mending() {
    TextStep step = worded_.mending;
    for (const StringId form : worded_.mended_forms) {
      if (worded_.lexicon.fate(worded_.terms_of_form(form).front()) == Fate::kept &&
          !is_rare(worded_.terms_of_form(form).front())) {
        add_example(worded_.lexicon.spelling(worded_.text.forms[form]), step);
      }
    }
    return step;
  }

  void note_doubts() const {
    constexpr Index long_document = 1000;
    if (!is_new() || options_.notes == nullptr) {
      return;
    }
    if (const Index length = census_.all_tokens / std::max<Index>(census_.filled_documents, 1);
        length >= long_document && options_.passage_words == 0) {
      note(options_, "documents have ", length,
           " tokens on average, so each touches many subjects; `passage_words = 150` ", "gives sharper topics");
    }
    if (const Duplicates& found = census_.duplicates; found.repeats() >= std::max<Index>(10, found.documents() / 20)) {
      note(options_, 100 * found.repeats() / found.documents(), "% of the documents repeat an earlier one, which can ",
           "make topics of their own; `drop_duplicates` keeps them out");
    } else if (const std::optional<RepeatedText> repeated = repeated_text(worded_)) {
      note(options_, repeated->percent, "% of the documents repeat the text '", printable(repeated->words),
           "'; if it makes a topic of its own, drop that (`Edits::drops`)");
    }
    if (const Index unparsed = worded_.text.markup.unparsed; unparsed > 0) {
      note(options_, "documents that seem to have HTML: ", unparsed,
           "; to take it out, set TextOptions::html_parser to kedge::text_of_html");
    }
  }

  [[nodiscard]] TextStep step_of(const char* name, const std::vector<Index>& terms, Index examples) const {
    const auto tokens_of = [&](Index term) { return at(census_.tokens, term); };
    TextStep step{.name = name,
                  .words = std::ssize(terms),
                  .examples = census_.spellings_of(top_ids(terms, examples, tokens_of))};
    for (const Index term : terms) {
      step.tokens += tokens_of(term);
    }
    return step;
  }

  /// The words that went into another spelling's, by the commonest of them.
  [[nodiscard]] TextStep stems() const {
    TextStep step{"the forms of words"};
    for (TermCensus::Variants& all :
         census_.variants_of(top_ids(kept_, words(), [&](Index term) { return at(census_.tokens, term); }))) {
      std::ranges::sort(
          all, [](const auto& a, const auto& b) { return std::tie(b.second, a.first) < std::tie(a.second, b.first); });
      for (std::size_t i = 1; i < all.size(); ++i) {
        ++step.words;
        step.tokens += all[i].second;
      }
      if (all.size() > 1) {
        add_example(all[0].first + '/' + all[1].first, step);
      }
    }
    return step;
  }

  [[nodiscard]] TextSummary summary() {
    const SplitText& text = worded_.text;
    std::vector<Index> phrases = census_.phrase_terms();
    std::erase_if(phrases,
                  [&](Index term) { return worded_.lexicon.fate(static_cast<StringId>(term)) == Fate::stopped; });
    TextSummary summary{.languages = worded_.recipe.languages,
                        .is_language_given = !options_.settings.language.empty(),
                        .texts = text.texts,
                        .documents = text.store.documents(),
                        .tokens = std::accumulate(text.counts.begin(), text.counts.end(), text.markup.links.tokens),
                        .kept_words = words(),
                        .kept_tokens = step_of("", kept_, 0).tokens,
                        .filtered_words = candidates_,
                        .removed = {text.markup.html, text.markup.links, duplicates_},
                        .joined = {mending(), options_.settings.stem ? stems() : TextStep(),
                                   step_of("phrases", phrases, most_examples)}};
    for (std::size_t i = 0; i < step_names.size(); ++i) {
      const auto fate = static_cast<Fate>(i);
      const std::vector<Index> terms = terms_with(fate, census_, worded_.lexicon);
      // The other steps leave out passwords, surnames and telephone numbers.
      const Index some = fate == Fate::stopped || fate == Fate::emoji ? Index{most_examples} : 0;
      const bool names_all = fate == Fate::uninformative || fate == Fate::too_common;
      summary.removed.push_back(step_of(step_names.at(i), terms, names_all ? std::ssize(terms) : some));
      summary.removed.back().documents = emptied_.at(i);
    }
    for (std::vector<TextStep>* steps : {&summary.removed, &summary.joined}) {
      std::erase_if(*steps, [](const TextStep& step) { return step.documents + step.tokens == 0; });
    }
    return summary;
  }

  const TextOptions& options_;
  WordedText worded_;
  TextStep duplicates_;
  std::vector<StringId> spared_;
  TermCensus census_;
  WordFilter filter_;
  /// The terms that came to the filter, and the places among them and the terms of those that passed.
  Index candidates_ = 0;
  std::vector<Index> places_;
  std::vector<Index> kept_;
  /// By the fate of the last word that they lost.
  std::array<Index, step_names.size()> emptied_{};
};

}  // namespace kedge::detail
