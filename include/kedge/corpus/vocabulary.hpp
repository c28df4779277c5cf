#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "kedge/core/error.hpp"
#include "kedge/core/types.hpp"
#include "kedge/corpus/text_settings.hpp"

namespace kedge {

/// The spelling of each word id. Immutable, and copies share their storage. Empty means that words have ids only.
class Vocabulary {
 public:
  Vocabulary() = default;

  /// A spelling may repeat, as placeholders for unused ids do.
  explicit Vocabulary(std::vector<std::string> words, std::optional<TextSettings> text_settings = std::nullopt) {
    auto table = std::make_shared<Table>();
    table->words = std::move(words);
    table->text_settings = std::move(text_settings);
    table->ids.reserve(table->words.size());
    for (Index id = 0; id < std::ssize(table->words); ++id) {
      table->ids.emplace(detail::at(table->words, id), id);
    }
    table_ = std::move(table);
  }

  [[nodiscard]] std::span<const std::string> words() const {
    return table_ ? std::span(table_->words) : std::span<const std::string>();
  }
  [[nodiscard]] Index size() const { return std::ssize(words()); }
  [[nodiscard]] bool empty() const { return size() == 0; }

  /// How the words were made, if they came from raw text.
  [[nodiscard]] std::optional<TextSettings> text_settings() const {
    return table_ ? table_->text_settings : std::nullopt;
  }

  /// The spelling of `id`, or "#id" if the vocabulary is empty.
  [[nodiscard]] std::string label(Index id) const {
    if (empty()) {
      return detail::concat('#', id);
    }
    detail::require(id >= 0 && id < size(), "the word id must be from 0 to ", size() - 1, ", got ", id);
    return detail::at(words(), id);
  }

  /// The lowest id with this spelling.
  [[nodiscard]] std::optional<Index> find(std::string_view word) const {
    if (!table_) {
      return std::nullopt;
    }
    const auto found = table_->ids.find(word);
    return found == table_->ids.end() ? std::nullopt : std::optional(found->second);
  }

  /// By their words alone.
  friend bool operator==(const Vocabulary& a, const Vocabulary& b) {
    return a.table_ == b.table_ || std::ranges::equal(a.words(), b.words());
  }

 private:
  struct Table {
    std::vector<std::string> words;
    std::unordered_map<std::string_view, Index> ids;
    std::optional<TextSettings> text_settings;
  };

  std::shared_ptr<const Table> table_;
};

}  // namespace kedge
