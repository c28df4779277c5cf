#pragma once

#include <algorithm>
#include <utility>

#include "kedge/core/error.hpp"

namespace kedge {
namespace detail {

KEDGE_FUNC void require_sequence(const TokenOrder& order, std::string_view what) {
  require(order.is_sequence(), what,
          " needs the order of the tokens; read text or Vowpal Wabbit's format with `keep_order`");
}

}  // namespace detail

KEDGE_FUNC TokenOrder::TokenOrder(detail::OrderStorage storage)
    : storage_(std::make_shared<const detail::OrderStorage>(std::move(storage))), offsets_(storage_->offsets) {}

namespace detail {

KEDGE_FUNC Index OrderBuilder::type_named(std::string_view name) {
  constexpr std::size_t most_types = 256;
  std::vector<std::string>& names = storage_.type_names;
  const auto index = std::ranges::find(names, name.empty() ? default_transaction : name) - names.begin();
  if (index == std::ssize(names)) {
    require(names.size() < most_types, "there are more than ", most_types - 1, " types of transactions");
    names.emplace_back(name);
  }
  return index;
}

KEDGE_FUNC void OrderBuilder::add(const TokenView& token) {
  if (token.words.size() != 1 && storage_.ends.empty()) {
    storage_.ends = ids_in({1, positions_ + 1});
  }
  storage_.words.insert(storage_.words.end(), token.words.begin(), token.words.end());
  if (token.words.size() != 1 || !storage_.ends.empty()) {
    storage_.ends.push_back(std::ssize(storage_.words));
  }
  note(storage_.counts, token.count, 1.0);
  note(storage_.types, static_cast<std::uint8_t>(token.type), std::uint8_t{0});
  ++positions_;
}

KEDGE_FUNC void OrderBuilder::append(const TokenOrder& source, Index document, std::span<const Index> new_ids) {
  storage_.is_sequence = storage_.is_sequence && source.is_sequence();
  own_types_.clear();
  for (const std::string& type : source.types()) {
    own_types_.push_back(type_named(type));
  }
  const Index first = std::ssize(storage_.words);
  for (Index i = 0; i < source.size(document); ++i) {
    const TokenView token = source.at(document, i);
    add({token.words, token.count, at(own_types_, token.type)});
  }
  for (Index i = first; !new_ids.empty() && i < std::ssize(storage_.words); ++i) {
    WordId& word = at(storage_.words, i);
    word = word < 0 ? word : static_cast<WordId>(at(new_ids, word));
  }
}

KEDGE_FUNC TokenOrder OrderBuilder::finish() && { return TokenOrder(std::move(storage_)); }

}  // namespace detail
}  // namespace kedge
