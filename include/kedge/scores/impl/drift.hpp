#pragma once

#include <algorithm>
#include <string>

#include "kedge/corpus/word_matching.hpp"
#include "kedge/model/top_words.hpp"
#include "kedge/scores/single_words.hpp"

namespace kedge {
namespace detail {

/// Each word's id in `to`, or -1. Words without spellings go by their ids in the input, of which `to` may have more.
inline std::vector<Index> same_words(const Vocabulary& from, Index from_words, const Vocabulary& to, Index to_words) {
  if (!from.empty() && !to.empty()) {
    return from == to ? ids_in({0, from_words}) : match_words(from, to);
  }
  std::vector<Index> ids(to_size(from_words));
  for (Index w = 0; w < from_words; ++w) {
    const Index id = to.id_from_input(from.input_id(w)).value_or(-1);
    at(ids, w) = id < to_words ? id : -1;
  }
  return ids;
}

/// The share of the probability of `words` in a topic of `own` that they also have in `other`, where their ids are
/// `ids`.
template <Real Own, Real Other>
double overlap(const Matrix<Own>& own, const Matrix<Other>& other, Index topic, const std::vector<Index>& words,
               const std::vector<Index>& ids) {
  double all = 0;
  double shared = 0;
  for (const Index w : words) {
    const auto probability = static_cast<double>(own(w, topic));
    all += probability;
    shared += at(ids, w) < 0 ? 0 : std::min(probability, static_cast<double>(other(at(ids, w), topic)));
  }
  return all > 0 ? shared / all : 0;
}

/// The words that may stand for a topic of `own`. One that `other` dropped as too common tells of its filter, and not
/// of the topic.
inline std::vector<Index> comparable_words(const Vocabulary& own, Index words, const Vocabulary& other) {
  std::vector<Index> ids = ids_in({0, words});
  const WordChoice choice = choice_of(other).value_or(WordChoice{});
  for (const std::string& word : choice.too_common) {
    if (const auto id = own.find(word); id && !other.find(word)) {
      at(ids, *id) = -1;
    }
  }
  std::erase(ids, -1);
  return ids;
}

}  // namespace detail

template <Real Before, Real After>
std::vector<TopicDrift> topic_drift(const Model<Before>& before, const Model<After>& after) {
  constexpr Index top = 5;
  constexpr double least_overlap = 0.5;
  constexpr double greatest_rise = 3;
  detail::require(after.topics() >= before.topics(), "the later model has ", after.topics(),
                  " topics, fewer than the earlier one's ", before.topics());
  const Model<Before> first = before.only();
  const Model<After> second =
      after.only(detail::preferring(after.vocabulary(), first.vocabulary().main_modality()).main_modality());
  const detail::SingleWords single_words(first.vocabulary(), second.vocabulary());
  const detail::SpelledTopics<Before> old = single_words.of(first);
  const detail::SpelledTopics<After> now = single_words.of(second);
  const std::vector<Index> forth = detail::same_words(old.vocabulary, old.words(), now.vocabulary, now.words());
  const std::vector<Index> back = detail::same_words(now.vocabulary, now.words(), old.vocabulary, old.words());
  const std::vector<Index> all = detail::ids_in({0, old.words()});
  const std::vector<Index> old_words = detail::comparable_words(old.vocabulary, old.words(), second.vocabulary());
  const std::vector<Index> new_words = detail::comparable_words(now.vocabulary, now.words(), first.vocabulary());
  std::vector<TopicDrift> drifts(detail::to_size(before.topics()));
  for (Index t = 0; t < before.topics(); ++t) {
    const auto was_there = [&](Index count) {
      return detail::overlap(now.phi, old.phi, t, detail::top_rows(now.phi, t, count, new_words), back);
    };
    TopicDrift& drift = detail::at(drifts, t);
    drift.distance = 1 - detail::overlap(old.phi, now.phi, t, all, forth);
    drift.top_overlap = std::min(
        was_there(top), detail::overlap(old.phi, now.phi, t, detail::top_rows(old.phi, t, top, old_words), forth));
    drift.changed_subject = drift.top_overlap < least_overlap || was_there(1) < 1 / greatest_rise;
  }
  return drifts;
}

}  // namespace kedge
