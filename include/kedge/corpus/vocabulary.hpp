#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "kedge/core/error.hpp"
#include "kedge/core/modality_ids.hpp"
#include "kedge/core/strings/numbers.hpp"
#include "kedge/core/strings/printable.hpp"
#include "kedge/corpus/document.hpp"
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
                      std::optional<TextSettings> text_settings = std::nullopt)
      : table_(std::make_shared<const Table>(std::move(words), modalities)),
        main_(table_->largest),
        text_settings_(text_settings ? std::make_shared<const TextSettings>(std::move(*text_settings)) : nullptr) {}

  /// Returns a view of the words, in the order of their ids.
  [[nodiscard]] std::span<const std::string> spellings() const& { return table_->words; }
  /// Returns a copy of the words, since a view of a temporary vocabulary would dangle.
  [[nodiscard]] std::vector<std::string> spellings() const&& { return table_->words; }
  /// Returns the number of words in all modalities.
  [[nodiscard]] Index size() const { return std::ssize(spellings()); }
  /// Returns whether the vocabulary has no spellings.
  [[nodiscard]] bool empty() const { return size() == 0; }

  /// Returns how the words were made, if they came from raw text.
  [[nodiscard]] std::optional<TextSettings> text_settings() const {
    return text_settings_ ? std::optional(*text_settings_) : std::nullopt;
  }

  /// Returns the limits by which the words were chosen, if they are known.
  [[nodiscard]] std::optional<WordFilter> word_filter() const {
    return choice_ ? std::optional(choice_->filter) : std::nullopt;
  }

  /// Returns what was removed and joined in reading the raw text. A model of release 1.0 has no summary.
  [[nodiscard]] std::optional<TextSummary> text_summary() const {
    const detail::TextRecipe* recipe = recipe_of(*this);
    return recipe != nullptr ? std::optional(recipe->summary) : std::nullopt;
  }

  /// Returns the spelling of `id`. If the vocabulary is empty, it returns `#` followed by the word's `input_id()`.
  [[nodiscard]] std::string label(Index id) const {
    return empty() ? detail::concat('#', input_id(id)) : detail::at(spellings(), checked(id));
  }

  /// Returns a vocabulary which remembers that word w had the id `ids[w]` before a filter dropped other words.
  /// `input_words` is the number of words before the filter. Documents that have only the old ids are then matched by
  /// them.
  [[nodiscard]] Vocabulary with_input_ids(std::vector<Index> ids, Index input_words) const {
    detail::require(empty() || std::ssize(ids) == size(), "there are ", ids.size(), " input ids for ", size(),
                    " words");
    detail::require(std::ranges::adjacent_find(ids, std::greater_equal{}) == ids.end() &&
                        (ids.empty() || (ids.front() >= 0 && ids.back() < input_words)),
                    "input ids must rise from 0 to at most ", input_words - 1);
    detail::require_word_ids_fit(input_words);
    Vocabulary other = *this;
    other.input_ = std::make_shared<const InputIds>(InputIds{std::move(ids), input_words});
    return other;
  }

  /// Returns the number of words before the filter, if their ids are remembered.
  [[nodiscard]] std::optional<Index> input_words() const {
    return input_ ? std::optional(input_->words) : std::nullopt;
  }

  /// Returns the id that the word had before the filter. It is `id` itself if no ids are remembered.
  [[nodiscard]] Index input_id(Index id) const {
    detail::require(!input_ || (id >= 0 && id < std::ssize(input_->ids)), "there is no word with the id ", id);
    return input_ ? detail::at(input_->ids, id) : id;
  }

  /// Returns the present id of the word that had `input_id` before the filter, or nothing if the filter dropped it.
  [[nodiscard]] std::optional<Index> id_from_input(Index input_id) const {
    if (!input_) {
      return input_id;
    }
    const auto found = std::ranges::lower_bound(input_->ids, input_id);
    return found != input_->ids.end() && *found == input_id ? std::optional(found - input_->ids.begin()) : std::nullopt;
  }

  /// Returns the lowest id with this spelling in `modality`, or nothing. If no modality is named, the main one is
  /// searched first, and then the rest.
  [[nodiscard]] std::optional<Index> find(std::string_view word, std::string_view modality = {}) const {
    std::optional<Index> id = table_->find(word, modality_index(modality));
    for (Index other = 0; !id && modality.empty() && other < std::ssize(table_->names); ++other) {
      id = table_->find(word, other);
    }
    return id;
  }

  /// Returns the names of the modalities, in order of first appearance. There is always at least one.
  [[nodiscard]] std::vector<std::string> modalities() const { return table_->names; }

  /// Returns the name of the modality that gives the anchors, and that functions use when none is named. Unless you
  /// choose it, it is the modality with most words.
  [[nodiscard]] std::string main_modality() const { return detail::at(table_->names, main_); }

  /// Returns the same words with another main modality. Throws if there is no modality of this name.
  [[nodiscard]] Vocabulary with_main_modality(std::string_view name) const {
    Vocabulary other = *this;
    other.main_ = modality_index(name);
    return other;
  }

  /// Returns the name of the word's modality.
  [[nodiscard]] std::string modality(Index id) const {
    return detail::at(table_->names, empty() ? 0 : modality_ids_of(*this)[checked(id)]);
  }

  /// Returns the position of a modality in `modalities()`. If there is none of this name, it throws an error that lists
  /// them.
  [[nodiscard]] Index modality_index(std::string_view name) const {
    const auto found = std::ranges::find(table_->names, name);
    if (!name.empty() && found == table_->names.end()) {
      detail::fail("there is no modality ", detail::excerpt(name), ", only ", detail::excerpts(table_->names));
    }
    return name.empty() ? main_ : found - table_->names.begin();
  }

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
  /// Nothing if no filter is known to have chosen the words.
  friend std::optional<detail::WordChoice> choice_of(const Vocabulary& vocabulary) {
    return vocabulary.choice_ ? std::optional(*vocabulary.choice_) : std::nullopt;
  }

  /// It has text settings.
  friend Vocabulary with_recipe(Vocabulary vocabulary, detail::TextRecipe recipe) {
    TextSettings settings = vocabulary.text_settings().value_or(TextSettings());
    settings.recipe = std::make_shared<const detail::TextRecipe>(std::move(recipe));
    vocabulary.text_settings_ = std::make_shared<const TextSettings>(std::move(settings));
    return vocabulary;
  }
  friend Vocabulary with_choice(Vocabulary vocabulary, std::optional<detail::WordChoice> choice) {
    vocabulary.choice_ = choice ? std::make_shared<const detail::WordChoice>(std::move(*choice)) : nullptr;
    return vocabulary;
  }
  friend detail::WaitingList waiting_of(const Vocabulary& vocabulary) {
    return vocabulary.waiting_ ? *vocabulary.waiting_ : detail::WaitingList();
  }
  friend Vocabulary with_waiting(Vocabulary vocabulary, detail::WaitingList list) {
    vocabulary.waiting_ = std::make_shared<const detail::WaitingList>(std::move(list));
    return vocabulary;
  }
  /// @endcond

 private:
  struct InputIds {
    std::vector<Index> ids;
    Index words;
  };

  struct Table {
    Table() : names{std::string(default_modality)}, ids(1) {}

    Table(std::vector<std::string> spellings, const std::vector<std::string>& modalities)
        : words(std::move(spellings)) {
      detail::require(modalities.empty() || modalities.size() == words.size(), "there are ", modalities.size(),
                      " modalities for ", words.size(), " words; give one for each word, or none");
      number(modalities);
      ids.resize(names.size());
      detail::at(ids, largest).reserve(words.size());
      for (Index id = 0; id < std::ssize(words); ++id) {
        detail::at(ids, modality_of.empty() ? 0 : detail::at(modality_of, id)).emplace(detail::at(words, id), id);
      }
    }

    void number(const std::vector<std::string>& modalities) {
      std::vector<Index> sizes;
      for (const std::string& given : modalities) {
        const std::string_view name = given.empty() ? default_modality : given;
        const auto index = std::ranges::find(names, name) - names.begin();
        if (index == std::ssize(names)) {
          detail::require(index < detail::most_modalities, "there are more than ", detail::most_modalities,
                          " modalities");
          detail::require(name.size() <= detail::longest_modality, "the name of the modality ", detail::excerpt(name),
                          " is longer than ", detail::longest_modality, " bytes");
          names.emplace_back(name);
          sizes.push_back(0);
        }
        ++detail::at(sizes, index);
        modality_of.push_back(static_cast<std::uint8_t>(index));
      }
      largest = std::ranges::max_element(sizes) - sizes.begin();
      if (names.empty()) {
        names.emplace_back(default_modality);
      }
      if (names.size() == 1) {
        modality_of.clear();
      }
    }

    [[nodiscard]] std::optional<Index> find(std::string_view word, Index modality) const {
      const auto& within = detail::at(ids, modality);
      const auto found = within.find(word);
      return found == within.end() ? std::nullopt : std::optional(found->second);
    }

    std::vector<std::string> words;
    std::vector<std::string> names;
    std::vector<std::uint8_t> modality_of;
    Index largest = 0;
    std::vector<std::unordered_map<std::string_view, Index>> ids;
  };

  static std::shared_ptr<const Table> no_words() {
    static const auto table = std::make_shared<const Table>();
    return table;
  }

  [[nodiscard]] Index checked(Index id) const {
    detail::require(id >= 0 && id < size(), "the word id must be from 0 to ", size() - 1, ", got ", id);
    return id;
  }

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
inline Vocabulary preferring(const Vocabulary& vocabulary, std::string_view main) {
  return std::ranges::count(vocabulary.modalities(), main) > 0 ? vocabulary.with_main_modality(main) : vocabulary;
}

/// Throws unless it is empty or has `words` words, and likewise for its input ids.
inline void require_size(const Vocabulary& vocabulary, Index words, std::string_view owner, std::string_view parts) {
  const Index size = vocabulary.input_words() ? std::ssize(input_ids_of(vocabulary)) : vocabulary.size();
  require(size == words || (size == 0 && !vocabulary.input_words()), "the vocabulary has ", size, " words, but ", owner,
          ' ', words, ' ', parts);
}

/// The words with these ids, which rise.
inline Vocabulary pick_words(const Vocabulary& vocabulary, std::span<const Index> ids) {
  std::vector<std::string> words;
  std::vector<std::string> modalities;
  std::vector<Index> input_ids;
  for (const Index id : ids) {
    input_ids.push_back(vocabulary.input_id(id));
    if (!vocabulary.empty()) {
      words.push_back(vocabulary.label(id));
      modalities.push_back(vocabulary.modality(id));
    }
  }
  const Vocabulary picked = with_choice(
      preferring(Vocabulary(std::move(words), modalities, vocabulary.text_settings()), vocabulary.main_modality()),
      choice_of(vocabulary));
  const std::optional<Index> input_words = vocabulary.input_words();
  return input_words ? picked.with_input_ids(std::move(input_ids), *input_words) : picked;
}

/// The word that "#12" stands for among `words` in all: the 12th of the input if words have no spelling, and
/// otherwise row 12.
inline std::optional<Index> word_numbered(std::string_view text, const Vocabulary& vocabulary, Index words) {
  std::optional<Index> id = text.starts_with('#') ? number_in<Index>(text.substr(1)) : std::nullopt;
  if (id && vocabulary.empty()) {
    id = vocabulary.id_from_input(*id);
  }
  return id >= 0 && id < words ? id : std::nullopt;
}

/// The ids of a modality's words, among `words` in all.
inline std::vector<Index> words_of_modality(const Vocabulary& vocabulary, Index words, std::string_view modality) {
  const Index wanted = vocabulary.modality_index(modality);
  const ModalityIds modality_of = modality_ids_of(vocabulary);
  std::vector<Index> ids;
  for (Index w = 0; w < words; ++w) {
    if (modality_of[w] == wanted) {
      ids.push_back(w);
    }
  }
  return ids;
}

}  // namespace detail
}  // namespace kedge
