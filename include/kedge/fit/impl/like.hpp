#pragma once

#include "kedge/model/categories.hpp"

namespace kedge {

template <Real Scalar>
FitOptions options_like(const Model<Scalar>& model) {
  const Inference& inference = model.inference();
  FitOptions options{.topics = model.topics(),
                     .thetaless = model.report().thetaless,
                     .guides = topics_like(model),
                     .modality_weights = inference.modality_weights,
                     .one_topic = inference.one_topic,
                     .transaction_weights = inference.transaction_weights,
                     .tags = model.report().tags};
  for (const Covariate& column : inference.covariates.columns) {
    options.covariates.push_back(column.name);
    options.dates = column.kind == Variable::Kind::date ? column.dates : options.dates;
  }
  if (has_categories(model)) {
    const Model<Scalar> level = model.level(0);
    for (const TopicInfo& category : level.topic_info()) {
      Category& again = options.categories.emplace_back(Category{category.name, category.seeds, category.aliases});
      if (detail::takes_the_rest(category) && category.name != detail::other_category) {
        again.aliases.push_back(std::exchange(again.name, detail::other_category));
      }
    }
    options.categories_from = level.report().label_column;
    options.topics = 0;
    options.guides.clear();
    return options;
  }
  for (Index level = 0; level + 1 < model.levels(); ++level) {
    options.upper_levels.push_back(model.level(level).topics());
    options.upper_guides.push_back(topics_like(model.level(level)));
  }
  for (Index t = 0; t < model.hidden_topics(); ++t) {
    options.hidden_guides.push_back(frozen_topic(whole_of(model), model.topics() + t));
  }
  return options;
}

}  // namespace kedge
