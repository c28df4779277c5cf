#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "kedge/core/strings/printable.hpp"
#include "kedge/corpus/document.hpp"
#include "kedge/corpus/vocabulary.hpp"

namespace kedge::detail {

/// Gives words their ids in the order that they first appear.
class Spellings {
 public:
  Spellings() = default;
  Spellings(const Spellings&) = delete;
  Spellings& operator=(const Spellings&) = delete;
  Spellings(Spellings&&) = default;  // NOLINT(performance-noexcept-move-constructor): a deque's may allocate
  Spellings& operator=(Spellings&&) = default;
  ~Spellings() = default;

  /// The words that follow belong to this modality.
  void set_modality(std::string_view name) {
    if (name != modality_->first) {
      if (name.size() > longest_modality) {
        fail("the name of the modality ", excerpt(name), " is longer than ", longest_modality, " bytes");
      }
      modality_ = ids_.try_emplace(std::string(name)).first;
    }
  }

  Index id_of(std::string_view word) {
    const auto found = modality_->second.find(word);
    return found != modality_->second.end() ? found->second : append(word);
  }

  /// The id of each of its words. The first vocabulary keeps its ids, even those of a repeated spelling, and its main
  /// modality.
  std::vector<Index> ids_of(const Vocabulary& vocabulary) {
    const bool is_first = size() == 0;
    if (is_first) {
      main_ = vocabulary.main_modality();
    }
    std::vector<Index> ids(vocabulary.spellings().size());
    for (Index w = 0; w < vocabulary.size(); ++w) {
      set_modality(vocabulary.modality(w));
      const std::string& word = at(vocabulary.spellings(), w);
      at(ids, w) = is_first ? append(word) : id_of(word);
    }
    return ids;
  }

  [[nodiscard]] Index size() const { return std::ssize(words_); }

  [[nodiscard]] Vocabulary vocabulary(std::optional<TextSettings> text_settings = std::nullopt) const {
    std::vector<std::string> modalities;
    modalities.reserve(modality_of_.size());
    for (const std::string* name : modality_of_) {
      modalities.push_back(*name);
    }
    return preferring(Vocabulary({words_.begin(), words_.end()}, modalities, std::move(text_settings)), main_);
  }

 private:
  using IdsByModality = std::map<std::string, std::unordered_map<std::string_view, Index>>;

  Index append(std::string_view word) {
    require(size() < most_ids, "there are more than ", most_ids, " different words");
    const Index id = size();
    modality_->second.emplace(words_.emplace_back(word), id);
    modality_of_.push_back(&modality_->first);
    return id;
  }

  std::deque<std::string> words_;  // a deque, so that the keys below stay valid
  std::vector<const std::string*> modality_of_;
  std::string main_;
  IdsByModality ids_{{std::string(default_modality), {}}};
  IdsByModality::iterator modality_ = ids_.begin();
};

}  // namespace kedge::detail
