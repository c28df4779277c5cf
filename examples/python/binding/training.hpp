#pragma once

#include <functional>
#include <string_view>
#include <utility>

#include "documents.hpp"

namespace kedge::python {

/// A regularizer of Phi whose whole term comes from one call, so that Python's lock is taken once a pass.
struct WholeTerm {
  std::function<Matrix<>(Matrix<> phi, Matrix<> counts)> function;

  static constexpr std::string_view name = "the function among the regularizers";

  [[nodiscard]] auto prepare_phi_term(PhiBlock<>& whole) const {
    return [term = function(whole.phi.matrix(), whole.counts.matrix())](PhiBlock<>& block) {
      block.term += term.middleRows(block.first_word, block.term.rows()).array();
    };
  }
};

template <class R>
Regularizers<> list_of(R regularizer) {
  return Regularizers<>().add(std::move(regularizer));
}

using Say = std::function<void(std::string)>;

struct Progress {
  Say say;

  void on_stage(Stage stage) const { say(std::string(to_string(stage))); }
  void operator()(const PassReport& pass) const {
    say("pass " + std::to_string(pass.pass) + ": training perplexity " + std::to_string(pass.perplexity));
  }
};

/// Takes a dictionary from names to lists of words.
template <class Seeded>
void take_seeded(const nb::dict& parameters, const char* name, std::vector<Seeded>& list) {
  std::map<std::string, Strings> words;
  take(parameters, name, words, "; give a dictionary from names to lists of words");
  for (const nb::handle key : words.empty() ? nb::dict() : nb::object(parameters[name])) {
    list.push_back({nb::cast<std::string>(key), words.at(nb::cast<std::string>(key))});
  }
}

inline FitOptions fit_options(const nb::dict& parameters, const Model<>* earlier) {
  FitOptions options{.execution = on_threads(0)};
  take(parameters, "random_state", options.seed);
  take(parameters, "n_jobs", options.execution.threads);
  if (earlier != nullptr) {
    take(parameters, "seen_tokens", options.seen_tokens);
    return options;
  }
  take(parameters, "n_components", options.topics);
  take(parameters, "max_iter", options.passes);
  take(parameters, "one_topic", options.one_topic);
  take(parameters, "dealt_batches", options.dealt_batches);
  take(parameters, "shortlist", options.shortlist);
  take(parameters, "labels", options.categories_from);
  take_seeded(parameters, "seeds", options.guides);
  take_seeded(parameters, "categories", options.categories);
  return options;
}

template <class Prior>
void take_prior(const nb::dict& parameters, const char* name, Regularizers<>& all) {
  std::optional<double> tau;
  take(parameters, name, tau);
  if (tau) {
    all.add(Prior{*tau});
  }
}

/// Updates `earlier` if there is one, and otherwise fits anew.
inline std::pair<Model<>, Notes> train(const Input& input, const nb::dict& parameters,
                                       const std::vector<Regularizers<>>& given, const Model<>* earlier,
                                       bool chooses_size, const Say& say) {
  const FitOptions options = fit_options(parameters, earlier);
  Regularizers<> all;
  for (const Regularizers<>& each : given) {
    all.add(each);
  }
  take_prior<SmoothTheta>(parameters, "doc_topic_prior", all);
  take_prior<SmoothPhi>(parameters, "topic_word_prior", all);
  const Progress progress{say ? say : [](const std::string&) {}};
  const nb::gil_scoped_release unlocked;
  if (earlier != nullptr) {
    const Model<> model = update(*earlier, input.corpus, options, all, progress);
    return {model, in_python(update_notes(model, options))};
  }
  const auto on_size = [&](Index topics) {
    progress.say("trying " + std::to_string(topics) + " topics");
    return Continue;
  };
  const Model<> model = chooses_size ? choose_topics(input.corpus, {.on_size = on_size}, options, all, progress).model
                                     : fit(input.corpus, options, all, progress);
  return {model, in_python(fit_notes(model, options))};
}

}  // namespace kedge::python
