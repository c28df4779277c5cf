#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>
#include "kedge/core/ranking.hpp"

#include "kedge/text/words/duplicates.hpp"

namespace kedge::detail {

/// How often each term occurs, and how it is spelled.
class TermCensus {
 public:
  explicit TermCensus(WordedText& worded)
      : tokens(to_size(worded.lexicon.size())), documents(tokens.size()), worded_(&worded) {
    std::vector<Index> last_holder(tokens.size(), -1);
    RunTable phrases;
    worded.for_each([&](const WordedText::Document& document) {
      for (const Occurrence& word : document.words) {
        if (at(tokens, word.term)++ == 0) {
          terms.push_back(word.term);
        }
        at(documents, word.term) += std::exchange(at(last_holder, word.term), document.id) != document.id ? 1 : 0;
        if (word.length > 1) {
          IdRun forms = empty_run;
          std::ranges::transform(document.tokens.subspan(word.position, word.length), forms.begin(), &Token::form);
          const StringId id = phrases.id_of({forms.data(), word.length});
          ++(id < std::ssize(uses_) ? at(uses_, id) : uses_.emplace_back(Use{forms, word.term, 0})).count;
        }
      }
      if (document.id < documents_looked_at) {
        duplicates.original_of(document);
      }
      all_tokens += std::ssize(document.words);
      filled_documents += document.words.empty() ? 0 : 1;
    });
    std::ranges::sort(uses_, {}, &Use::forms);
  }

  /// Each with its count, in the order that they first come.
  using Variants = std::vector<std::pair<std::string, Index>>;

  /// The spellings of each of these terms.
  [[nodiscard]] std::vector<Variants> variants_of(const std::vector<Index>& wanted) const {
    const std::vector<Index> places = positions_in(wanted, std::ssize(tokens));
    const SplitText& text = worded_->text;
    std::vector<Variants> variants(wanted.size());
    const auto add = [&](Index place, std::string_view form, Index count) {
      Variants& all = at(variants, place);
      std::string spelling = worded_->lexicon.spelling(form);
      const auto found = std::ranges::find(all, spelling, &Variants::value_type::first);
      (found != all.end() ? *found : all.emplace_back(std::move(spelling), 0)).second += count;
    };
    for (StringId form = 0; form < text.forms.size(); ++form) {
      for (const StringId term : worded_->terms_of_form(form)) {
        if (term != no_string && term < std::ssize(places) && at(places, term) >= 0) {
          add(at(places, term), text.forms[form], at(text.counts, form));
        }
      }
    }
    for (const Use& use : uses_) {
      if (at(places, use.term) >= 0) {
        std::vector<std::string_view> parts;
        for (const StringId form : ids_of(use.forms)) {
          parts.push_back(text.forms[form]);
        }
        add(at(places, use.term), phrase_of(parts), use.count);
      }
    }
    return variants;
  }

  /// The spelling that the recipe has for each, or else the one that the text uses most.
  [[nodiscard]] std::vector<std::string> spellings_of(const std::vector<Index>& wanted) const {
    const std::map<std::string, std::string>& known = worded_->recipe.spellings;
    std::vector<std::string> spellings;
    for (const Variants& all : variants_of(wanted)) {
      const auto term = static_cast<StringId>(wanted[spellings.size()]);
      const auto found = known.empty() ? known.end() : known.find(worded_->lexicon.name(term));
      spellings.push_back(found != known.end()
                              ? found->second
                              : std::ranges::max_element(all, {}, &Variants::value_type::second)->first);
    }
    return spellings;
  }

  /// The terms that occur as several words, in the order of their ids.
  [[nodiscard]] std::vector<Index> phrase_terms() const {
    std::vector<Index> found(uses_.size());
    std::ranges::transform(uses_, found.begin(), &Use::term);
    sort_distinct(found);
    return found;
  }

  /// The terms that occur, in the order that they first do.
  std::vector<Index> terms;
  /// For each term.
  std::vector<Index> tokens;
  std::vector<Index> documents;
  Index all_tokens = 0;
  Index filled_documents = 0;
  /// Among the first documents.
  Duplicates duplicates;

 private:
  static constexpr Index documents_looked_at = 100000;

  /// One way in which the text has a phrase.
  struct Use {
    IdRun forms;
    StringId term;
    Index count;
  };

  WordedText* worded_;
  std::vector<Use> uses_;
};

}  // namespace kedge::detail
