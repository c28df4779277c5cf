#pragma once

// The second half of reading raw text begins here: the stored tokens, seen as words and phrases.

#include <algorithm>
#include <array>
#include <functional>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "kedge/metadata/typed_column.hpp"
#include "kedge/text/words/phrases.hpp"
#include "kedge/text/words/recipe.hpp"
#include "kedge/text/words/stop_context.hpp"

namespace kedge::detail {

class WordedText {
 public:
  struct Document {
    Index id;
    std::span<const Occurrence> words;
    /// What their positions refer to.
    std::span<const Token> tokens;
  };

  WordedText(const TextOptions& options, SplitText split)
      : text(std::move(split)),
        recipe(begin_recipe(options, text)),
        lexicon(options, recipe),
        options_(options),
        context_(recipe),
        mended_(recipe.mended.begin(), recipe.mended.end()) {
    apply_stop_entries();
    lexicon.reserve(text.forms.size());
    take_new_forms();
    recipe.mended.assign(mended_.begin(), mended_.end());
    for (const auto& [name, spelling] : recipe.spellings) {
      if (const StringId term = lexicon.term_named(name); is_no_word(lexicon.fate(term))) {
        lexicon.set_fate(term, Fate::kept);
      }
    }
    for (const std::string& name : recipe.uninformative) {
      lexicon.set_fate(lexicon.term_named(name), Fate::uninformative);
    }
    for (const std::vector<std::string>& names : recipe.phrases) {
      add_run(terms_named(names), false);
    }
  }

  /// Gives terms to the forms that `text` has gained.
  void take_new_forms() {
    const auto first = static_cast<StringId>(terms_.size());
    for (StringId form = first; form < text.forms.size(); ++form) {
      terms_.push_back(is_halved(form) ? no_string : lexicon.term_of(text.forms[form]));
    }
    mend_halves(first);
    context_.take_new_forms(text.forms, terms_, own_stops_, lexicon);
    for (StringId form = first; form < text.forms.size(); ++form) {
      settled_terms_.push_back(context_.as_word(form) == no_string ? at(terms_, form) : no_string);
    }
  }

  struct Scratch {
    std::vector<Occurrence> words;
    std::vector<Token> mended;
  };

  /// Leaves one document's words in `scratch`, and returns the tokens that their positions refer to.
  std::span<const Token> find_words(std::span<const Token> tokens, Scratch& scratch) const {
    if (!look_up(settled_terms_, tokens, scratch.words)) {
      if (!look_up(terms_, tokens, scratch.words)) {
        look_up(terms_, tokens = with_whole_words(tokens, scratch.mended), scratch.words);
      }
      context_.resolve(tokens, scratch.words);
    }
    if (!phrases_.empty()) {
      phrases_.join(scratch.words);
    }
    return tokens;
  }

  /// The terms that a form's tokens may have, or `no_string`. The halves of a word count as other forms.
  [[nodiscard]] std::array<StringId, 2> terms_of_form(StringId form) const {
    return {at(terms_, form), context_.as_word(form)};
  }

  /// With `step`, only every so-manieth document. `notes` is as for `TokenStore::for_each`.
  void for_each(FunctionRef<void(const Document&)> visit, Index step = 1, DocumentNotes* notes = nullptr) const {
    Scratch scratch;
    const auto read = [&](Index document, std::span<const Token> tokens) {
      if (document % step != 0) {
        return;
      }
      tokens = !originals.empty() && at(originals, document) != document ? tokens.first(0) : tokens;
      tokens = find_words(tokens, scratch);
      visit({document, scratch.words, tokens});
    };
    text.store.for_each(read, notes);
  }

  /// The terms of something that a user typed, which goes through the same steps as the text.
  std::vector<StringId> terms_of_entry(std::string entry, LanguageSet languages = every_language) {
    std::ranges::replace(entry, '_', ' ');
    if (!splitter_) {
      splitter_.emplace(options_.settings);
    }
    std::vector<StringId> terms;
    for (const Token token : splitter_->split(entry)) {
      for (const std::string& part : split_at_blanks(splitter_->forms()[token.form()])) {
        terms.push_back(lexicon.term_of(part, languages));
      }
    }
    return terms;
  }

  /// The runs of terms that an entry of several words may be in a document: "war" in "cold war" is a stop word in
  /// German, and "US" in "US army" is none.
  std::set<std::vector<StringId>> runs_of_entry(const std::string& entry) {
    std::set<std::vector<StringId>> runs{terms_of_entry(entry)};
    for (std::size_t i = 0; i <= recipe.languages.size() && recipe.keeps_acronyms && runs.begin()->size() > 1; ++i) {
      runs.insert(terms_of_entry(entry, i < recipe.languages.size() ? 1U << i : 0));
    }
    return runs;
  }

  /// Forgets the phrases with these terms, whose words then count on their own.
  void remove_phrases(const std::function<bool(StringId)>& is_removed) {
    phrases_.remove(is_removed);
    std::erase_if(recipe.phrases, [&](const std::vector<std::string>& names) {
      return is_removed(lexicon.term_of_phrase(terms_named(names)));
    });
  }

  /// `parts` are terms of words, or of phrases that were added before.
  void add_phrase(std::span<const StringId> parts) {
    std::vector<StringId> terms;
    for (const StringId part : parts) {
      const auto found = runs_.find(part);
      const std::span<const StringId> words = found == runs_.end() ? std::span(&part, 1) : found->second;
      terms.insert(terms.end(), words.begin(), words.end());
    }
    if (add_run(terms, false) != no_string) {
      std::vector<std::string>& names = recipe.phrases.emplace_back(terms.size());
      std::ranges::transform(terms, names.begin(), [&](StringId term) { return lexicon.name(term); });
    }
  }

  SplitText text;
  TextRecipe recipe;
  Lexicon lexicon;
  /// For each document, or empty: the first with the same words. A later one is left without them.
  std::vector<Index> originals;
  TextStep mending{"words that a hyphen and a gap had cut"};
  std::vector<StringId> mended_forms;

 private:
  /// What a form of two halves is read as: one form, or two.
  using Reading = std::pair<StringId, StringId>;

  std::vector<StringId> terms_named(const std::vector<std::string>& names) {
    std::vector<StringId> terms(names.size());
    std::ranges::transform(names, terms.begin(), [&](const std::string& name) { return lexicon.term_named(name); });
    return terms;
  }

  /// Returns its term, or `no_string` if it cannot be a phrase.
  StringId add_run(const std::vector<StringId>& terms, bool crosses_marks) {
    if (terms.size() < 2 || terms.size() > longest_phrase) {
      return no_string;
    }
    IdRun run = empty_run;
    std::ranges::copy(terms, run.begin());
    const StringId term = lexicon.term_of_phrase(terms);
    phrases_.add(run, term, crosses_marks);
    runs_.try_emplace(term, terms);
    return term;
  }

  /// An entry of several words stops them only where they stand together. Returns whether it can match.
  bool stop(const std::string& entry) {
    StringId term = no_string;
    for (const std::vector<StringId>& terms : runs_of_entry(entry)) {
      term = terms.size() == 1 ? terms.front() : add_run(terms, entry.find_first_of("./:,&") != std::string::npos);
      if (term != no_string) {
        lexicon.set_fate(term, Fate::stopped);
        own_stops_.insert(term);
      }
    }
    return term != no_string;
  }

  void apply_stop_entries() {
    // The lexicon knows the rest of the built-in lists, but an abbreviation such as "t.ex" is two words.
    for (const std::string& key : recipe.listed) {
      if (key.find('.') != std::string::npos) {
        stop(key);
      }
    }
    const std::unordered_set<std::string_view> stand_ins(recipe.stand_ins.begin(), recipe.stand_ins.end());
    std::vector<std::string> unmatchable;
    for (const std::string& entry : options_.settings.stop_words) {
      if (!stand_ins.contains(entry) && !stop(entry)) {
        unmatchable.push_back(entry);
      }
    }
    if (!unmatchable.empty() && !options_.settings.recipe) {
      note(options_, "stop entries that cannot match, as each is no word or over ", longest_phrase,
           " words: ", unmatchable.size(), ", such as ",
           excerpts(std::span(unmatchable).first(std::min(unmatchable.size(), most_examples))));
    }
  }

  [[nodiscard]] bool is_halved(StringId form) const {
    return options_.settings.splitting == Splitting::words && std::ranges::any_of(text.forms[form], is_ascii_blank);
  }

  StringId form_named(std::string_view spelled) {
    const StringId form = text.forms.id_of(spelled);
    if (form == std::ssize(terms_)) {
      terms_.push_back(lexicon.term_of(spelled));
      text.counts.push_back(0);
    }
    return form;
  }

  /// A capital or a digit after the gap shows that the hyphen is part of the word.
  static std::string joined(const std::string& first, const std::string& second) {
    return first + (is_ascii_lower(second.front()) || !is_ascii(second.front()) ? "" : "-") + second;
  }

  /// The first form of each term.
  [[nodiscard]] std::vector<StringId> first_forms() const {
    std::vector<StringId> first(to_size(lexicon.size()), no_string);
    for (StringId form = text.forms.size() - 1; form >= 0; --form) {
      if (at(terms_, form) != no_string) {
        at(first, at(terms_, form)) = form;
      }
    }
    return first;
  }

  /// There are two signs that halves are one word: the text has that word elsewhere, and the second half is no stop
  /// word, as it is in "short- and long-term". At the end of a line either is enough, and within one it takes both.
  /// For a model's text, only the model's own counts as elsewhere, so that no document turns on another.
  void mend_halves(StringId from) {
    const std::vector<StringId> first_form = options_.settings.recipe ? std::vector<StringId>() : first_forms();
    for (StringId form = from, forms = text.forms.size(); form < forms; ++form) {
      if (at(terms_, form) != no_string) {
        continue;
      }
      const std::string both(text.forms[form]);
      const std::size_t gap = both.find_first_of(gap_characters);
      const std::string first = both.substr(0, gap);
      const std::string second = both.substr(gap + 1);
      const std::string whole = joined(first, second);
      const StringId term = lexicon.term_of(whole);
      const StringId elsewhere = term < std::ssize(first_form) ? at(first_form, term) : no_string;
      const std::string name = lexicon.name(term);
      const bool is_known =
          options_.settings.recipe ? mended_.contains(name) || recipe.spellings.contains(name) : elsewhere != no_string;
      Reading& reading = readings_[form];
      const bool can_be_half = lexicon.fate(lexicon.term_of(second)) != Fate::stopped;
      if (both[gap] == line_gap ? is_known || can_be_half : is_known && can_be_half) {
        reading = {elsewhere != no_string ? elsewhere : form_named(whole), no_string};
        mending.tokens += at(text.counts, form);
        mended_forms.push_back(reading.first);
        if (is_known) {
          mended_.insert(name);
        }
      } else {
        reading = {form_named(first), form_named(second)};
        at(text.counts, reading.second) += at(text.counts, form);
      }
      at(text.counts, reading.first) += std::exchange(at(text.counts, form), 0);
    }
  }

  /// Returns whether every token has a term.
  static bool look_up(const std::vector<StringId>& terms_of_forms, std::span<const Token> tokens,
                      std::vector<Occurrence>& words) {
    words.resize(tokens.size());
    StringId least = 0;
    const StringId* terms = terms_of_forms.data();
    Occurrence* word = words.data();
    for (std::uint32_t position = 0; const Token token : tokens) {
      least = std::min(least, terms[token.form()]);
      *word++ = {terms[token.form()], position++, 1, token.follows_mark()};
    }
    return least != no_string;
  }

  [[nodiscard]] std::span<const Token> with_whole_words(std::span<const Token> tokens,
                                                        std::vector<Token>& mended) const {
    mended.clear();
    for (const Token token : tokens) {
      const auto [first, second] =
          at(terms_, token.form()) == no_string ? readings_.at(token.form()) : Reading(token.form(), no_string);
      mended.emplace_back(first, token.follows_mark());
      if (second != no_string) {
        mended.emplace_back(second, true);
      }
    }
    return mended;
  }

  const TextOptions& options_;
  std::optional<Splitter> splitter_;
  /// Each form's term under all the stop lists, and a copy with `no_string` where the term depends on the document.
  std::vector<StringId> terms_;
  std::vector<StringId> settled_terms_;
  /// The ids of the user's own stop words.
  std::unordered_set<StringId> own_stops_;
  StopContext context_;
  /// The terms whose halves are known to be one word.
  std::set<std::string> mended_;
  std::unordered_map<StringId, Reading> readings_;
  Phrases phrases_;
  /// The words' terms in each phrase's.
  std::unordered_map<StringId, std::vector<StringId>> runs_;
};

}  // namespace kedge::detail
