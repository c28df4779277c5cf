#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "kedge/core/modality_ids.hpp"
#include "kedge/corpus/text_settings.hpp"
#include "kedge/corpus/word_filter.hpp"

namespace kedge {

/// Words that were given no modality have this one. The name is BigARTM's.
inline constexpr std::string_view default_modality = "@default_class";

/// A vocabulary gives the spelling and the modality of each word id. A modality is a kind of token, such as text, tag
/// or author. An empty vocabulary means that words have only ids. A vocabulary is immutable, and copies share their
/// storage.
class Vocabulary {
 public:
  /// Makes an empty vocabulary.
  Vocabulary() = default;

  /// Makes a vocabulary in which `words[w]` has the id w. `modalities` names the modality of each word, or is empty.
  /// One spelling in two modalities is two words. A spelling may also repeat within one modality, as placeholders for
  /// unused ids do.
  explicit Vocabulary(std::vector<std::string> words, const std::vector<std::string>& modalities = {},
                      std::optional<TextSettings> text_settings = std::nullopt);

  /// Returns a view of the words, in the order of their ids.
  [[nodiscard]] std::span<const std::string> spellings() const& { return table_->words; }
  /// Returns a copy of the words, since a view of a temporary vocabulary would dangle.
  [[nodiscard]] std::vector<std::string> spellings() const&& { return table_->words; }
  /// Returns the number of words in all modalities.
  [[nodiscard]] Index size() const { return std::ssize(spellings()); }
  /// Returns whether the vocabulary has no spellings.
  [[nodiscard]] bool empty() const { return size() == 0; }

  /// Returns how the words were made, if they came from raw text.
  [[nodiscard]] std::optional<TextSettings> text_settings() const;

  /// Returns the limits by which the words were chosen, if they are known.
  [[nodiscard]] std::optional<WordFilter> word_filter() const;

  /// Returns what was removed and joined in reading the raw text. A model of release 1.0 has no summary.
  [[nodiscard]] std::optional<TextSummary> text_summary() const;

  /// Returns the spelling of `id`. If the vocabulary is empty, it returns `#` followed by the word's `input_id()`.
  [[nodiscard]] std::string label(Index id) const;

  /// Returns a vocabulary which remembers that word w had the id `ids[w]` before a filter dropped other words.
  /// `input_words` is the number of words before the filter. Documents that have only the old ids are then matched by
  /// them.
  [[nodiscard]] Vocabulary with_input_ids(std::vector<Index> ids, Index input_words) const;

  /// Returns the number of words before the filter, if their ids are remembered.
  [[nodiscard]] std::optional<Index> input_words() const;

  /// Returns the id that the word had before the filter. It is `id` itself if no ids are remembered.
  [[nodiscard]] Index input_id(Index id) const;

  /// Returns the present id of the word that had `input_id` before the filter, or nothing if the filter dropped it.
  [[nodiscard]] std::optional<Index> id_from_input(Index input_id) const;

  /// Returns the lowest id with this spelling in `modality`, or nothing. If no modality is named, the main one is
  /// searched first, and then the rest.
  [[nodiscard]] std::optional<Index> find(std::string_view word, std::string_view modality = {}) const;

  /// Returns the names of the modalities, in order of first appearance. There is always at least one.
  [[nodiscard]] std::vector<std::string> modalities() const { return table_->names; }

  /// Returns the name of the modality that gives the anchors, and that functions use when none is named. Unless you
  /// choose it, it is the modality with most words.
  [[nodiscard]] std::string main_modality() const { return detail::at(table_->names, main_); }

  /// Returns the same words with another main modality. Throws if there is no modality of this name.
  [[nodiscard]] Vocabulary with_main_modality(std::string_view name) const;

  /// Returns the name of the word's modality.
  [[nodiscard]] std::string modality(Index id) const;

  /// Returns the position of a modality in `modalities()`. If there is none of this name, it throws an error that lists
  /// them.
  [[nodiscard]] Index modality_index(std::string_view name) const;

  /// Compares the words and their modalities.
  friend bool operator==(const Vocabulary& a, const Vocabulary& b) {
    return a.table_ == b.table_ || (a.table_->words == b.table_->words && a.table_->names == b.table_->names &&
                                    a.table_->modality_of == b.table_->modality_of);
  }

  /// @cond LIBRARY_ONLY
  friend detail::ModalityIds modality_ids_of(const Vocabulary& vocabulary) {
    return {std::ssize(vocabulary.table_->names), vocabulary.table_->modality_of};
  }

  friend std::span<const Index> input_ids_of(const Vocabulary& vocabulary) {
    return vocabulary.input_ ? std::span(vocabulary.input_->ids) : std::span<const Index>();
  }

  /// Null if the words were not read from text, or only as release 1.0 did.
  friend const detail::TextRecipe* recipe_of(const Vocabulary& vocabulary) {
    return vocabulary.text_settings_ ? vocabulary.text_settings_->recipe.get() : nullptr;
  }
  /// Returns nothing if no filter is known to have chosen the words.
  friend std::optional<detail::WordChoice> choice_of(const Vocabulary& vocabulary);
  friend Vocabulary with_choice(Vocabulary vocabulary, std::optional<detail::WordChoice> choice);
  friend Vocabulary with_recipe(Vocabulary vocabulary, detail::TextRecipe recipe);
  friend detail::WaitingList waiting_of(const Vocabulary& vocabulary);
  friend Vocabulary with_waiting(Vocabulary vocabulary, detail::WaitingList list);
  /// @endcond

 private:
  struct InputIds {
    std::vector<Index> ids;
    Index words;
  };

  struct Table {
    Table();
    Table(std::vector<std::string> spellings, const std::vector<std::string>& modalities);
    void number(const std::vector<std::string>& modalities);
    [[nodiscard]] std::optional<Index> find(std::string_view word, Index modality) const;

    std::vector<std::string> words;
    std::vector<std::string> names;
    std::vector<std::uint8_t> modality_of;
    Index largest = 0;
    std::vector<std::unordered_map<std::string_view, Index>> ids;
  };

  static std::shared_ptr<const Table> no_words();

  [[nodiscard]] Index checked(Index id) const;

  /// Copied even by a move, so that no vocabulary is ever without a table.
  struct SharedTable {
    SharedTable(std::shared_ptr<const Table> table = no_words()) : pointer(std::move(table)) {}
    SharedTable(const SharedTable&) = default;
    SharedTable& operator=(const SharedTable&) = default;
    const Table* operator->() const { return pointer.get(); }
    bool operator==(const SharedTable&) const = default;

    std::shared_ptr<const Table> pointer;
  };

  SharedTable table_;
  Index main_ = 0;
  std::shared_ptr<const TextSettings> text_settings_;
  std::shared_ptr<const InputIds> input_;
  std::shared_ptr<const detail::WordChoice> choice_;
  std::shared_ptr<const detail::WaitingList> waiting_;
};

namespace detail {

/// With that main modality, if it has it.
Vocabulary preferring(const Vocabulary& vocabulary, std::string_view main);

/// Throws unless it is empty or has `words` words, and likewise for its input ids.
void require_size(const Vocabulary& vocabulary, Index words, std::string_view owner, std::string_view parts);

/// The words with these ids, which rise.
Vocabulary pick_words(const Vocabulary& vocabulary, std::span<const Index> ids);

/// The word that "#12" stands for among `words` in all: the 12th of the input if words have no spelling, and
/// otherwise row 12.
std::optional<Index> word_numbered(std::string_view text, const Vocabulary& vocabulary, Index words);

/// The word with this spelling or, where words have none, this number.
inline std::optional<Index> word_spelled(std::string_view text, const Vocabulary& vocabulary, Index words) {
  return vocabulary.empty() ? word_numbered(text, vocabulary, words) : vocabulary.find(text);
}

/// The ids of a modality's words, among `words` in all.
std::vector<Index> words_of_modality(const Vocabulary& vocabulary, Index words, std::string_view modality);

inline std::vector<bool> is_in_main_modality(const Vocabulary& vocabulary, Index words) {
  std::vector<bool> is_main(to_size(words));
  for (const Index word : words_of_modality(vocabulary, words, {})) {
    at(is_main, word) = true;
  }
  return is_main;
}

}  // namespace detail
}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/corpus/impl/vocabulary.hpp"
#endif
