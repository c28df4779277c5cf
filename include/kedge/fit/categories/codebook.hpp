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
      : labels(to_size(corpus.census().documents), -1) {
    for (const Category& category : options.categories) {
      if (!is_other(category.name)) {
        names.push_back(category.name);
      }
    }
    if (options.categories_from.empty()) {
      names.emplace_back(other_category);
    } else {
      read_labels(corpus.labels(options.categories_from));
    }
    require(size() > 1, "there is no category but ", excerpt(std::string(other_category)));
    seeds.resize(names.size());
    for (const Category& category : options.categories) {
      const Index c = is_other(category.name) ? other() : std::ranges::find(names, category.name) - names.begin();
      at(seeds, c) = words_of_seeds(category.seeds, corpus.vocabulary(), corpus.words());
      if (c != other() && std::ranges::count(labels, c) == 0) {
        require(!category.seeds.empty(), "the category ", excerpt(category.name), " has neither seeds nor labels");
        required_seeds("the category " + excerpt(category.name), category.seeds, corpus.vocabulary(), corpus.words());
      }
    }
  }

  [[nodiscard]] Index size() const { return std::ssize(names); }
  [[nodiscard]] Index other() const { return size() - 1; }

  /// Whether every category but "other" has seeds.
  [[nodiscard]] bool is_seeded() const {
    return std::none_of(seeds.begin(), seeds.end() - 1, [](const std::vector<Index>& own) { return own.empty(); });
  }

  /// The last is "other".
  std::vector<std::string> names;
  std::vector<std::vector<Index>> seeds;
  /// Each document's category, or -1.
  std::vector<Index> labels;

 private:
  /// The labels that are not yet names follow those in their natural order, so that rows can come in any.
  void read_labels(const Column& column) {
    const Index given = size();
    names = labels_of(column, names).names;
    std::erase_if(names, is_other);
    require(size() <= most_categories, "the column ", excerpt(column.name()), " has ", size(),
            " different labels, but there can be at most ", most_categories, " categories");
    std::sort(names.begin() + given, names.end(), is_naturally_before);
    names.emplace_back(other_category);
    labels = labels_of(column, names).of_row;
    require(given > 0 || std::ranges::count(labels, -1) < std::ssize(labels), "no document has a label in the column ",
            excerpt(column.name()));
  }
};

}  // namespace kedge::detail
