#pragma once

// The levels of a hierarchy, in the report's data.

#include <iomanip>
#include <string>
#include <vector>

#include "kedge/core/strings/printable.hpp"
#include "kedge/io/json.hpp"
#include "kedge/model/categories.hpp"
#include "kedge/model/hierarchy.hpp"
#include "kedge/model/parent_documents.hpp"
#include "kedge/model/shown_words.hpp"

namespace kedge::detail {

/// A topic at any level. The page has more on those of the last.
struct ReportNode {
  Index parent = -1;
  std::string name{};
  std::vector<std::string> words{};
  double share = 0;
};

/// By level, from the top. A flat model has none.
using ReportTree = std::vector<std::vector<ReportNode>>;

template <Real Scalar>
ReportTree report_tree(const Model<Scalar>& model) {
  constexpr Index words_shown = 8;
  ReportTree tree(to_size(model.levels() > 1 ? model.levels() : 0));
  for (Index index = 0; index < std::ssize(tree); ++index) {
    const Model<Scalar> level = model.level(index);
    const std::vector<Index> parents = main_parents(level);
    const auto words = shown_words(level, index + 1 < model.levels() || has_categories(model) ? words_shown : 0);
    const std::vector<double> shares = shares_of(*shared_parts_of(level));
    for (Index t = 0; t < level.topics(); ++t) {
      ReportNode node{at(parents, t), printable(at(level.topic_info(), t).name), {}, at(shares, t)};
      // A category's share is of the documents, so those of its topics are given as parts of it.
      if (index == 1 && has_categories(model) && node.parent >= 0) {
        node.share = level.psi()(t, node.parent);
      }
      for (const TopWord& word : at(words, t)) {
        node.words.push_back(printable(word.text));
      }
      at(tree, index).push_back(std::move(node));
    }
  }
  return tree;
}

inline void write_report_tree(JsonWriter& json, const ReportTree& tree) {
  json.array(std::ssize(tree), [&](Index level) {
    json.array(std::ssize(at(tree, level)), [&](Index t) {
      const ReportNode& node = at(at(tree, level), t);
      json.object([&] {
        json.key("parent").value(node.parent);
        json.key("name").value(node.name);
        json.key("words").values(node.words);
        json.key("share").value(node.share);
        json.key("percent").value(concat(std::fixed, std::setprecision(1), 100 * node.share, '%'));
      });
    });
  });
}

}  // namespace kedge::detail
