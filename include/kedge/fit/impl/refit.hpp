#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "kedge/core/random.hpp"
#include "kedge/fit.hpp"
#include "kedge/model/main_modality.hpp"

namespace kedge {
namespace detail {

inline constexpr int refit_folds = 5;

template <Real Scalar>
int usual_refits(const Model<Scalar>& model, const Counts<Scalar>& counts) {
  constexpr double most_work = 3e7;
  constexpr Index least_documents_a_topic = 10;
  const bool is_quick = static_cast<double>(counts.nonzeros() * std::max<Index>(model.topics(), 20)) <= most_work;
  const bool is_plain = model.levels() == 1 && std::ranges::count(model.topic_info(), TopicInfo{}) == model.topics();
  const bool has_same_documents = std::abs(counts.tokens() - model.report().tokens) <= counts.tokens() / refit_folds;
  const bool has_enough = counts.documents() >= least_documents_a_topic * model.topics();
  return is_quick && is_plain && has_same_documents && has_enough ? refit_folds : 0;
}

}  // namespace detail

template <Real Scalar>
std::vector<Model<Scalar>> refit(const Model<Scalar>& model, const AnyDocuments<Scalar>& documents,
                                 const RefitOptions& options) {
  using detail::at;
  if (options.fits == 0) {
    return {};
  }
  const Corpus<Scalar>& corpus = documents;
  const Counts<Scalar> counts = detail::align(corpus, model.vocabulary(), model.words()).counts;
  const int fits = options.fits.value_or(detail::usual_refits(model, counts));
  detail::require_at_least("fits", fits, 0);
  detail::require(fits == 0 || !model.inference().coding,
                  "categories are given, so they cannot be found again (`fits`)");
  const std::vector<Index>& sources = corpus.info().sources;
  const Index texts = sources.empty() ? counts.documents() : std::ranges::max(sources) + 1;
  detail::Random random(options.seed, detail::Stream::splitting);
  std::vector<Index> places;
  std::vector<Model<Scalar>> refits;
  for (int i = 0; i < fits; ++i) {
    // Drawing with replacement would make copies, which confirm each other's words.
    if (i % detail::refit_folds == 0) {
      places = random.permutation(texts);
    }
    std::vector<Index> rows = detail::ids_in({0, counts.documents()});
    std::erase_if(rows, [&](Index d) {
      return (at(places, sources.empty() ? d : at(sources, d)) + i) % detail::refit_folds == 0;
    });
    refits.push_back(fit<Scalar>(Corpus<Scalar>(detail::select<Scalar>(counts, rows), model.vocabulary()),
                                 {.topics = model.topics() + model.hidden_topics(),
                                  .seed = options.seed + static_cast<std::uint64_t>(i) + 1,
                                  .execution = options.execution,
                                  .modality_weights = model.inference().modality_weights,
                                  .one_topic = model.inference().one_topic}));
  }
  return refits;
}

}  // namespace kedge
