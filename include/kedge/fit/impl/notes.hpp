#pragma once

#include <algorithm>
#include <iomanip>

#include "kedge/fit/plan/features.hpp"
#include "kedge/fit/seeds/matching.hpp"
#include "kedge/inference/coding.hpp"

namespace kedge {
namespace detail {

struct Notes {
  std::vector<std::string> lines;

  template <class... Parts>
  void add_if(bool applies, const Parts&... parts) {
    if (applies) {
      lines.push_back(concat(parts...));
    }
  }
};

/// An update's report also holds these, but they are about the fit that came before it.
inline void note_start(const FitReport& report, const FitOptions& options, Notes& notes) {
  notes.add_if(suggests_one_topic(report) && !asks_for_categories(options), "documents have only ", std::fixed,
               std::setprecision(1), report.mean_length,
               " tokens on average; if each is about one thing, try `one_topic`");
  notes.add_if(report.anchor_sample > 0, "anchors were found in a random sample of ", report.anchor_sample,
               " documents");
  notes.add_if(report.anchor_groups > 0, "for so many topics, anchors were found within ", report.anchor_groups,
               " groups of documents");
  notes.add_if(report.dealt_batches > 0, "the documents were dealt into ", report.dealt_batches,
               " batches, and only the last pass saw them all; `dealt_batches = 0` makes whole passes");
  notes.add_if(report.rounded_counts, "some counts are fractional, so anchors were found from counts rounded up");
  notes.add_if(options.start == Start::anchors && report.random_topics > 0, "the data support too few anchors, so ",
               report.random_topics, " of the ", report.topic_shares.size(), " topics started at random");
  notes.add_if(report.singular_recovery,
               "the original Recover's system was singular, so it took the least-squares solution");
}

template <Real Scalar>
void note_seeds(const Model<Scalar>& model, const FitOptions& options, Notes& notes) {
  std::vector<std::string> absent;
  const auto look_up = [&](const std::vector<std::string>& seeds) {
    std::ranges::copy_if(seeds, std::back_inserter(absent), [&](const std::string& seed) {
      return words_of_seed(seed, model.vocabulary(), model.words()).empty();
    });
  };
  for (const Category& category : options.categories) {
    look_up(category.seeds);
  }
  for (Index t = 0; t < std::min(std::ssize(options.guides), model.topics()); ++t) {
    const TopicGuide& guide = at(options.guides, t);
    look_up(guide.seeds);
    notes.add_if(!guide.seeds.empty() && !guide.name.empty() && at(model.topic_info(), t).name.empty(), "topic ", t,
                 " has left its seeds, so it is not named ", excerpt(guide.name));
  }
  notes.add_if(!absent.empty(), "seeds that are not among the documents' words: ", excerpts(absent));
}

/// A label that is a slip for a category's name becomes a rival of that category.
template <Real Scalar>
void note_labels(const Model<Scalar>& top_level, const FitOptions& options, Notes& notes) {
  if (options.categories.empty()) {
    return;
  }
  std::vector<std::string> unnamed;
  for (const TopicInfo& category : top_level.topic_info()) {
    if (category.name != other_category &&
        std::ranges::count(options.categories, category.name, &Category::name) == 0) {
      unnamed.push_back(category.name);
    }
  }
  notes.add_if(!unnamed.empty(),
               "labels that name none of the given categories became categories of their own: ", excerpts(unnamed));
}

inline void note_training(const FitReport& report, const Inference& inference, const FitOptions& options,
                          Notes& notes) {
  for (const PlainReason reason : report.plain_reasons) {
    notes.add_if(true, to_string(reason));
  }
  notes.add_if(report.one_topic,
               "each document has one topic, so its row of Theta is the probability of each being that one");
  notes.add_if(report.shortlist > 0, "for speed, each pass tried about ", report.shortlist,
               " further topics for each word of a document; `shortlist = 0` tries all");
  notes.add_if(inference.shortlist > 0, "for speed, most steps of inference will keep to a document's ",
               inference.shortlist, " likeliest topics");
  notes.add_if(report.assumed_tokens > 0 && !options.seen_tokens, "of the model's ", report.tokens, " tokens, ",
               report.assumed_tokens, " were assumed and not counted; `seen_tokens` sets its weight");
  notes.add_if(report.empty_documents > 0, "empty documents: ", report.empty_documents);
  const auto unused = std::ranges::count(report.topic_shares, 0.0);
  notes.add_if(unused > 0, "no document uses ", unused, " of the ", report.topic_shares.size(), " topics");
  if (!report.passes.empty()) {
    const PassReport& last = report.passes.back();
    notes.add_if(last.emptied_topics + last.emptied_documents > 0, "the regularizers emptied ", last.emptied_topics,
                 " topics and ", last.emptied_documents, " documents, which were left unregularized");
    notes.add_if(last.zero_probabilities > 0,
                 "words of probability 0 in their document, which EM skipped: ", last.zero_probabilities);
  }
}

}  // namespace detail

template <Real Scalar>
std::vector<std::string> fit_notes(const Model<Scalar>& model, const FitOptions& options) {
  const FitReport& report = model.report();
  detail::Notes notes;
  detail::note_seeds(model, options, notes);
  detail::note_labels(model.level(0), options, notes);
  detail::note_start(report, options, notes);
  detail::note_training(report, model.inference(), options, notes);
  notes.add_if(!options.passes && report.stop_reason == StopReason::pass_limit, "the perplexity had not settled after ",
               report.passes.size(), " passes");
  return notes.lines;
}

template <Real Scalar>
std::vector<std::string> update_notes(const Model<Scalar>& model, const FitOptions& options) {
  detail::Notes notes;
  detail::note_training(model.report(), model.inference(), options, notes);
  return notes.lines;
}

KEDGE_FUNC std::vector<std::string> transform_notes(const TransformReport& report) {
  detail::Notes notes;
  notes.add_if(report.empty_documents > 0,
               "documents with no known word, which got the prior mean: ", report.empty_documents);
  notes.add_if(report.documents_without_covariates > 0,
               "documents with a missing or unseen covariate, which got the average prior: ",
               report.documents_without_covariates);
  notes.add_if(report.emptied_documents > 0,
               "documents that sparsing emptied, which were left unregularized: ", report.emptied_documents);
  return notes.lines;
}

KEDGE_FUNC std::vector<std::string> add_words_notes(const AddWordsReport& report) {
  const WordFilter& filter = report.filter;
  detail::Notes notes;
  notes.add_if(!report.knew_filter,
               "the model stores no filter, so new words were chosen by `min_documents = ", filter.min_documents,
               "` `max_share = ", filter.max_share, '`',
               filter.max_words > 0 ? detail::concat(" `max_words = ", filter.max_words, '`') : "");
  notes.add_if(true, "added ", report.added, " words to the model");
  const auto left_out = [&](Index count, const auto&... reason) {
    notes.add_if(count > 0, "left out ", count, " new words ", reason...);
  };
  left_out(report.too_rare, "that are in fewer than ", filter.min_documents, " documents so far (`min_documents`)");
  left_out(report.too_common, "that are stop words or too common (`max_share`)");
  left_out(report.over_limit, "past the limit of ", filter.max_words, " in all (`max_words`)");
  left_out(report.without_place, "of a modality that the model lacks, or with ids that its filter dropped");
  return notes.lines;
}

}  // namespace kedge
