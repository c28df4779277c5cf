#pragma once

// The second half of reading raw text begins here: the stored tokens, seen as words and phrases.

#include <algorithm>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "kedge/text/words/phrases.hpp"
#include "kedge/text/words/recipe.hpp"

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
      : text(std::move(split)), recipe(begin_recipe(options, text)), lexicon(options, recipe), options_(options) {
    if (options.settings.splitting != Splitting::release_1_0) {
      apply_stop_entries();
    }
    lexicon.reserve(text.forms.size());
    for (StringId form = 0; form < text.forms.size(); ++form) {
      terms_.push_back(is_halved(form) ? no_string : lexicon.term_of(text.forms[form]));
    }
    mend_halves();
    for (const auto& [name, spelling] : recipe.spellings) {
      if (const StringId term = lexicon.term_named(name); lexicon.fate(term) == Fate::too_short) {
        lexicon.set_fate(term, Fate::kept);
      }
    }
    for (const std::string& name : recipe.uninformative) {
      lexicon.set_fate(lexicon.term_named(name), Fate::uninformative);
    }
    for (const std::vector<std::string>& names : recipe.phrases) {
      std::vector<StringId> terms(names.size());
      std::ranges::transform(names, terms.begin(), [&](const std::string& name) { return lexicon.term_named(name); });
      add_run(terms, false);
    }
  }

  /// `no_string` for the two halves of a word, whose tokens count as those of other forms.
  [[nodiscard]] StringId term_of_form(StringId form) const { return at(terms_, form); }

  /// With `step`, only every so-manieth document. `notes` is as for `TokenStore::for_each`.
  void for_each(FunctionRef<void(const Document&)> visit, Index step = 1, DocumentNotes* notes = nullptr) const {
    std::vector<Token> mended;
    std::vector<Occurrence> words;
    const auto read = [&](Index document, std::span<const Token> tokens) {
      if (document % step != 0) {
        return;
      }
      tokens = !is_dropped.empty() && at(is_dropped, document) ? tokens.first(0) : tokens;
      if (!look_up(tokens, words)) {
        look_up(tokens = with_whole_words(tokens, mended), words);
      }
      if (!phrases_.empty()) {
        phrases_.join(words);
      }
      visit({document, words, tokens});
    };
    text.store.for_each(read, notes);
  }

  /// The terms of something that a user typed, which goes through the same steps as the text.
  std::vector<StringId> terms_of_entry(std::string entry) {
    std::ranges::replace(entry, '_', ' ');
    if (!splitter_) {
      splitter_.emplace(options_.settings);
    }
    std::vector<StringId> terms;
    for (const Token token : splitter_->split(entry)) {
      for (const std::string& part : split_at_blanks(splitter_->forms()[token.form()])) {
        terms.push_back(lexicon.term_of(part));
      }
    }
    return terms;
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
  /// For each document, or empty. A dropped one has no words.
  std::vector<bool> is_dropped;
  TextStep mending{"words that a hyphen and a gap had cut"};

 private:
  /// What a form of two halves is read as: one form, or two.
  using Reading = std::pair<StringId, StringId>;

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
    const std::vector<StringId> terms = terms_of_entry(entry);
    const StringId term =
        terms.size() == 1 ? terms.front() : add_run(terms, entry.find_first_of("./:,&") != std::string::npos);
    if (term != no_string) {
      lexicon.set_fate(term, Fate::stopped);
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

  /// There are two signs that halves are one word: the text has that word elsewhere, and the second half is no stop
  /// word, as it is in "short- and long-term". At the end of a line either is enough, and within one it takes both.
  void mend_halves() {
    std::vector<StringId> first_form(to_size(lexicon.size()), no_string);
    for (StringId form = text.forms.size() - 1; form >= 0; --form) {
      if (at(terms_, form) != no_string) {
        at(first_form, at(terms_, form)) = form;
      }
    }
    std::set<std::string> mended(recipe.mended.begin(), recipe.mended.end());
    for (StringId form = 0, forms = text.forms.size(); form < forms; ++form) {
      if (at(terms_, form) != no_string) {
        continue;
      }
      const std::string both(text.forms[form]);
      const std::size_t gap = both.find_first_of(gaps);
      const std::string first = both.substr(0, gap);
      const std::string second = both.substr(gap + 1);
      const std::string whole = joined(first, second);
      const StringId term = lexicon.term_of(whole);
      const StringId elsewhere = term < std::ssize(first_form) ? at(first_form, term) : no_string;
      const std::string name = lexicon.name(term);
      const bool is_known =
          options_.settings.recipe ? mended.contains(name) || recipe.spellings.contains(name) : elsewhere != no_string;
      Reading& reading = readings_[form];
      const bool can_be_half = lexicon.fate(lexicon.term_of(second)) != Fate::stopped;
      if (both[gap] == line_gap ? is_known || can_be_half : is_known && can_be_half) {
        reading = {elsewhere != no_string ? elsewhere : form_named(whole), no_string};
        mending.tokens += at(text.counts, form);
        add_example(lexicon.spelling(text.forms[reading.first]), mending);
        if (is_known) {
          mended.insert(name);
        }
      } else {
        reading = {form_named(first), form_named(second)};
        at(text.counts, reading.second) += at(text.counts, form);
      }
      at(text.counts, reading.first) += std::exchange(at(text.counts, form), 0);
    }
    recipe.mended.assign(mended.begin(), mended.end());
  }

  /// Returns whether every token has a term.
  bool look_up(std::span<const Token> tokens, std::vector<Occurrence>& words) const {
    words.resize(tokens.size());
    StringId least = 0;
    const StringId* terms = terms_.data();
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
  /// Of each form.
  std::vector<StringId> terms_;
  std::unordered_map<StringId, Reading> readings_;
  Phrases phrases_;
  /// The words' terms in each phrase's.
  std::unordered_map<StringId, std::vector<StringId>> runs_;
};

}  // namespace kedge::detail
