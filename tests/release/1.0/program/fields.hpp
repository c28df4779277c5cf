#pragma once

// Holds an aggregate to the names, order and types of the fields that it had in 1.0, and lets it gain more at its end.

#include <tuple>
#include <typeinfo>

#include "support.hpp"

namespace release_1_0 {

/// Initialises a field of just this type.
template <class Field>
struct Exactly {
  template <std::same_as<Field> Wanted>
  operator Wanted() const {
    return value;
  }

  Field value{};
};

// What tells a value from the default, for the types that have no ==.
template <class Field>
Field mark_of(const Field& field) {
  return field;
}
inline int mark_of(const kedge::Execution& execution) { return execution.threads; }
inline int mark_of(const kedge::ProjectionOptions& options) { return options.rounds; }
inline int mark_of(const kedge::ArtmOptions& options) { return options.inner_steps; }
inline double mark_of(const kedge::TopicScores& scores) { return scores.mean; }
inline Index mark_of(const kedge::Graph& graph) { return graph.nodes(); }
inline Index mark_of(const kedge::Corpus<>& corpus) { return corpus.documents(); }
inline Index mark_of(const Doubles& matrix) { return matrix.size(); }
inline Index mark_of(const Eigen::VectorXd& vector) { return vector.size(); }
inline Index mark_of(const std::span<const float>& span) { return std::ssize(span); }

inline void check_nothing_inserted(bool last_is_in_place, const std::string& aggregate) {
  CAPTURE(aggregate);
  CHECK(last_is_in_place);
}

template <class Fields, class Aggregate, class Last, std::size_t... Leading>
Aggregate by_position(const Last& last, std::index_sequence<Leading...> /*fields*/) {
  static_assert(std::same_as<Last, std::tuple_element_t<sizeof...(Leading), Fields>>, "the last field is retyped");
  return {Exactly<std::tuple_element_t<Leading, Fields>>{}..., Exactly<Last>{last}};
}

/// The designators of `named` fix the names and their order, and initialising by position fixes the types. A field
/// inserted among others of its type passes both, but leaves `last` at its default, so give that another value.
template <class... Fields, class Aggregate, class Last>
void check_fields(const Aggregate& named, Last Aggregate::* last) {
  const auto positional =
      by_position<std::tuple<Fields...>, Aggregate>(named.*last, std::make_index_sequence<sizeof...(Fields) - 1>());
  check_nothing_inserted(mark_of(positional.*last) == mark_of(named.*last), typeid(Aggregate).name());
}

}  // namespace release_1_0
