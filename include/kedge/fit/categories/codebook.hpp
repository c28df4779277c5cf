#pragma once

// What the user has said of the categories: their names, seeds and labelled documents.

#include <algorithm>
#include <string>
#include <vector>

#include "kedge/corpus/blocks/collection.hpp"
#include "kedge/fit/plan/ranges.hpp"
#include "kedge/fit/seeds/matching.hpp"
#include "kedge/inference/coding.hpp"
#include "kedge/metadata/labels.hpp"

namespace kedge::detail {

inline bool is_other(const std::string& name) { return in_ascii_lower(name) == other_category; }

class Codebook {
 public:
  template <Real Scalar>
  Codebook(const Collection<Scalar>& corpus, const FitOptions& options)
      : categories(options.categories), labels(to_size(corpus.census().documents), -1) {
    const auto given_other =
        std::ranges::find(categories, true, [](const Category& each) { return is_other(each.name); });
    Category rest = given_other == categories.end() ? Category() : *given_other;
    rest.name = other_category;
    std::erase_if(categories, [](const Category& each) { return is_other(each.name); });
    categories.push_back(std::move(rest));
    if (!options.categories_from.empty()) {
      read_labels(corpus.labels(options.categories_from));
    }
    require(size() > 1, "there is no category but ", excerpt(other_category));
    const std::vector<bool> is_main = is_in_main_modality(corpus.vocabulary(), corpus.words());
    for (Index c = 0; c < size(); ++c) {
      const Category& category = at(categories, c);
      seeds.push_back(words_of_seeds(category.seeds, corpus.vocabulary(), corpus.words()));
      std::erase_if(seeds.back(), [&](Index word) { return !at(is_main, word); });
      if (c != other() && std::ranges::count(labels, c) == 0) {
        require(!category.seeds.empty(), "the category ", excerpt(category.name), " has neither seeds nor labels");
        require_seed_found(seeds.back(), "the category " + excerpt(category.name), category.seeds, corpus.vocabulary());
      }
    }
    require(size() > 2 || is_seeded() || std::ranges::count(labels, other()) > 0, "every label is ",
            excerpt(categories.front().name), ", so nothing shows where it ends; label some documents ",
            excerpt(other_category));
  }

  [[nodiscard]] Index size() const { return std::ssize(categories); }
  [[nodiscard]] Index other() const { return size() - 1; }

  /// Whether every category but "other" has seeds.
  [[nodiscard]] bool is_seeded() const {
    return std::none_of(seeds.begin(), seeds.end() - 1, [](const std::vector<Index>& own) { return own.empty(); });
  }

  /// The last is "other".
  std::vector<Category> categories;
  std::vector<std::vector<Index>> seeds;
  /// Each document's category, or -1.
  std::vector<Index> labels;

 private:
  /// The labels that are not yet names follow those in their natural order, so that rows can come in any.
  void read_labels(const Column& column) {
    const Index given = other();
    std::vector<std::string> names = labels_of(column, categories).names;
    names.erase(names.begin(), names.begin() + size());
    require(given + std::ssize(names) <= most_categories, "the column ", excerpt(column.name()), " has ",
            given + std::ssize(names), " different labels, but there can be at most ", most_categories, " categories");
    std::ranges::sort(names, is_naturally_before);
    for (const std::string& name : names) {
      categories.insert(categories.end() - 1, {.name = name});
    }
    labels = labels_of(column, categories).of_row;
    require(given > 0 || std::ranges::count(labels, -1) < std::ssize(labels), "no document has a label in the column ",
            excerpt(column.name()));
  }
};

}  // namespace kedge::detail
