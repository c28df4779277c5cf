#pragma once

// What the files of this program share, most of which comes from the program of 1.0.

#include <functional>
#include <map>
#include <set>
#include <string_view>

#include "../../1.0/program/fields.hpp"
#include "../../1.0/program/saved_models.hpp"

namespace release_1_1 {

using kedge::Index;
using release_1_0::are_near, release_1_0::holds, release_1_0::is_near, release_1_0::is_phi, release_1_0::lists;
using release_1_0::check_fields, release_1_0::Exactly, release_1_0::some;
using release_1_0::contents_of, release_1_0::dense, release_1_0::floats, release_1_0::Folder;
using release_1_0::Doubles, release_1_0::Floats, release_1_0::Ids, release_1_0::Numbers, release_1_0::Strings;
using release_1_0::finds_themes, release_1_0::themes_of, release_1_0::three_themes, release_1_0::two_topics;

/// For a last field that has no ==. `mark` must tell its value in `named` from its default.
template <class... Fields, class Aggregate, class Last, class Mark>
void check_fields(const Aggregate& named, Last Aggregate::* last, const Mark& mark) {
  const auto positional = release_1_0::by_position<std::tuple<Fields...>, Aggregate>(
      named.*last, std::make_index_sequence<sizeof...(Fields) - 1>());
  release_1_0::check_nothing_inserted(mark(positional.*last) == mark(named.*last), typeid(Aggregate).name());
}

inline constexpr auto by_size = [](const auto& list) { return list.size(); };

/// Whether the enumeration has these values, and they all differ.
template <class Enum>
bool are_distinct(std::initializer_list<Enum> values) {
  return std::set<Enum>(values).size() == values.size();
}

inline bool mentions(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

inline Strings lines_of(const std::string& text) {
  std::istringstream in(text);
  Strings lines;
  for (std::string line; std::getline(in, line);) {
    lines.push_back(line.substr(0, line.find('\r')));
  }
  return lines;
}

inline kedge::Corpus<> corpus_of(const std::string& vowpal_wabbit, const kedge::ReadOptions& options = {}) {
  std::istringstream in(vowpal_wabbit);
  return kedge::read_vowpal_wabbit(in, options);
}

/// `three_themes`, where document d has the desk "a", "b" or "c" of its theme, the year 2000 + d / 10, and one of seven
/// writers.
inline kedge::Corpus<> three_desks() {
  Strings desks;
  Strings years;
  Strings writers;
  for (int d = 0; d < 60; ++d) {
    desks.emplace_back(1, static_cast<char>('a' + d % 3));
    years.push_back(std::to_string(2000 + d / 10));
    writers.emplace_back(1, static_cast<char>('p' + d % 7));
  }
  return kedge::with_metadata(three_themes(), {{"desk", desks}, {"year", years}, {"writer", writers}});
}

/// Topic t is theme t of `three_themes`.
inline kedge::Model<> three_topics() {
  Floats phi = Floats::Zero(12, 3);
  for (Index w = 0; w < 12; ++w) {
    phi(w, w / 4) = 0.1F * static_cast<float>(4 - w % 4);
  }
  return kedge::Model(phi, three_themes().vocabulary(), {.steps = 5, .prior = {0, 0, 0}});
}

template <class Scalar>
kedge::BlockView<Scalar> view_of(Scalar* data, Index rows, Index columns) {
  return {data, rows, columns, Eigen::OuterStride<>(columns)};
}

/// The ids at one position of a document.
inline Ids words_at(const kedge::TokenOrder& order, Index document, Index position) {
  const kedge::TokenView token = order.at(document, position);
  return {token.words.begin(), token.words.end()};
}

}  // namespace release_1_1
