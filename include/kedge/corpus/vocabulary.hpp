#pragma once

#include <algorithm>
#include <cstdint>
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
#include "kedge/core/printable.hpp"
#include "kedge/corpus/text_settings.hpp"

namespace kedge {

/// The modality of words that were given none. The name is BigARTM's.
inline constexpr std::string_view default_modality = "@default_class";

/// The spelling of each word id, and its modality: the kind of token that it is, such as text, tag or author.
/// Immutable, and copies share their storage. Empty means that words have ids only.
class Vocabulary {
 public:
  Vocabulary() = default;

  /// `modalities` names each word's, or is empty. One spelling in two modalities is two words. It may also repeat
  /// within one, as placeholders for unused ids do.
  explicit Vocabulary(std::vector<std::string> words, const std::vector<std::string>& modalities = {},
                      std::optional<TextSettings> text_settings = std::nullopt)
      : table_(std::make_shared<const Table>(std::move(words), modalities, std::move(text_settings))),
        main_(table_->largest) {}

  /// By id. A temporary vocabulary gives a copy, so that nothing dangles.
  [[nodiscard]] std::span<const std::string> spellings() const& { return table_->words; }
  [[nodiscard]] std::vector<std::string> spellings() const&& { return table_->words; }
  [[nodiscard]] Index size() const { return std::ssize(spellings()); }
  [[nodiscard]] bool empty() const { return size() == 0; }

  /// How the words were made, if they came from raw text.
  [[nodiscard]] std::optional<TextSettings> text_settings() const { return table_->text_settings; }

  /// The spelling of `id`, or "#id" if the vocabulary is empty.
  [[nodiscard]] std::string label(Index id) const {
    return empty() ? detail::concat('#', id) : detail::at(spellings(), checked(id));
  }

  /// The lowest id with this spelling in `modality`. Without one, the main modality is searched first, then the rest.
  [[nodiscard]] std::optional<Index> find(std::string_view word, std::string_view modality = {}) const {
    std::optional<Index> id = table_->find(word, modality_index(modality));
    for (Index other = 0; !id && modality.empty() && other < std::ssize(table_->names); ++other) {
      id = table_->find(word, other);
    }
    return id;
  }

  /// Their names, in order of first appearance. There is always at least one.
  [[nodiscard]] std::vector<std::string> modalities() const { return table_->names; }

  /// It gives the anchors, and is meant wherever a modality is left out. Unless chosen, it is the one with most words.
  [[nodiscard]] std::string main_modality() const { return detail::at(table_->names, main_); }

  /// Throws if there is no modality of this name.
  [[nodiscard]] Vocabulary with_main_modality(std::string_view name) const {
    Vocabulary other = *this;
    other.main_ = modality_index(name);
    return other;
  }

  /// The name of the word's modality.
  [[nodiscard]] std::string modality(Index id) const {
    return detail::at(table_->names, empty() ? 0 : modality_ids_of(*this)[checked(id)]);
  }

  /// The position of a modality among `modalities()`. Throws, listing them, if there is none of this name.
  [[nodiscard]] Index modality_index(std::string_view name) const {
    const auto found = std::ranges::find(table_->names, name);
    if (!name.empty() && found == table_->names.end()) {
      detail::fail("there is no modality ", detail::excerpt(name), ", only ", detail::excerpts(table_->names));
    }
    return name.empty() ? main_ : found - table_->names.begin();
  }

  /// By their words and modalities.
  friend bool operator==(const Vocabulary& a, const Vocabulary& b) {
    return a.table_ == b.table_ || (a.table_->words == b.table_->words && a.table_->names == b.table_->names &&
                                    a.table_->modality_of == b.table_->modality_of);
  }

  /// For the library's own algorithms.
  friend detail::ModalityIds modality_ids_of(const Vocabulary& vocabulary) {
    return {std::ssize(vocabulary.table_->names), vocabulary.table_->modality_of};
  }

 private:
  struct Table {
    Table(std::vector<std::string> spellings, const std::vector<std::string>& modalities,
          std::optional<TextSettings> settings)
        : words(std::move(spellings)), text_settings(std::move(settings)) {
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
    std::optional<TextSettings> text_settings;
    std::vector<std::string> names;
    std::vector<std::uint8_t> modality_of;
    Index largest = 0;
    std::vector<std::unordered_map<std::string_view, Index>> ids;
  };

  static std::shared_ptr<const Table> no_words() {
    static const auto table =
        std::make_shared<const Table>(std::vector<std::string>(), std::vector<std::string>(), std::nullopt);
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
};

namespace detail {

/// With that main modality, if it has it.
inline Vocabulary preferring(const Vocabulary& vocabulary, std::string_view main) {
  return std::ranges::count(vocabulary.modalities(), main) > 0 ? vocabulary.with_main_modality(main) : vocabulary;
}

/// The words with these ids, in that order.
inline Vocabulary pick_words(const Vocabulary& vocabulary, std::span<const Index> ids) {
  if (vocabulary.empty()) {
    return vocabulary;
  }
  std::vector<std::string> words;
  std::vector<std::string> modalities;
  for (const Index id : ids) {
    words.push_back(vocabulary.label(id));
    modalities.push_back(vocabulary.modality(id));
  }
  return preferring(Vocabulary(std::move(words), modalities, vocabulary.text_settings()), vocabulary.main_modality());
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

/// For each of the modalities of `from`, its name in `to`, or nothing. Where just one side has the default modality,
/// that stands for the main one of `to`, or for the one of `from` that `to` lacks.
inline std::vector<std::string> counterparts_of(const Vocabulary& from, const Vocabulary& to) {
  const auto lacks = [](const Vocabulary& vocabulary, std::string_view name) {
    return std::ranges::count(vocabulary.modalities(), name) == 0;
  };
  const bool needs_stand_in = lacks(from, default_modality) && !lacks(to, default_modality);
  std::vector<std::string> names = from.modalities();
  std::vector<std::string> unmatched;
  for (std::string& name : names) {
    if (lacks(to, name)) {
      unmatched.push_back(name);
      const std::string stand_in(needs_stand_in ? default_modality : "");
      name = name == default_modality ? to.main_modality() : stand_in;
    }
  }
  require(!needs_stand_in || unmatched.size() < 2, "any of the modalities ", excerpts(unmatched),
          " could be the words that have none; read only one of them (--modality)");
  return names;
}

/// Each word's id in `to`, or -1.
inline std::vector<Index> match_words(const Vocabulary& from, const Vocabulary& to) {
  const std::vector<std::string> counterparts = counterparts_of(from, to);
  const ModalityIds modality_of = modality_ids_of(from);
  std::vector<Index> ids(from.spellings().size());
  for (Index w = 0; w < from.size(); ++w) {
    const std::string& modality = at(counterparts, modality_of[w]);
    at(ids, w) = modality.empty() ? -1 : to.find(at(from.spellings(), w), modality).value_or(-1);
  }
  return ids;
}

}  // namespace detail
}  // namespace kedge
