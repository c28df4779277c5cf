#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "kedge/io/entries.hpp"

namespace kedge::detail {

/// Gives words their ids in the order that they first appear.
class Spellings {
 public:
  Index id_of(std::string_view word) {
    if (const auto found = ids_.find(word); found != ids_.end()) {
      return found->second;
    }
    require(size() < most_ids, "there are more than ", most_ids, " different words");
    const Index id = size();
    ids_.emplace(words_.emplace_back(word), id);
    return id;
  }

  [[nodiscard]] Index size() const { return std::ssize(words_); }
  [[nodiscard]] std::vector<std::string> words() const { return {words_.begin(), words_.end()}; }

 private:
  std::deque<std::string> words_;  // a deque, so that the keys below stay valid
  std::unordered_map<std::string_view, Index> ids_;
};

}  // namespace kedge::detail
