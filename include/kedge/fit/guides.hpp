#pragma once

#include <string>
#include <vector>

#include "kedge/model/model.hpp"

namespace kedge {

/// A guide says what you know of one topic before `fit()`. The topic may have seeds or a start, be frozen, be
/// background, or just have a name.
///
/// @include guided_topics.cpp
struct TopicGuide {
  /// The model keeps this name for the topic, and reports show it.
  std::string name{};
  /// These words belong to the topic. Together they are its anchor, and EM draws them to it. Without a vocabulary,
  /// write a word as `#` and its id. A seed that ends in `*` is every word that starts so.
  std::vector<std::string> seeds{};
  /// Each pass moves this share of a seed's tokens from other topics to this one. Raising it holds the seeds more
  /// firmly. At 0 the seeds only start the topic, and at 1 no other topic has them.
  double seed_strength = 0.5;
  /// Switching this on makes the topic take the words that all documents share, so that the other topics are rid of
  /// them.
  bool background = false;
  /// If this is not empty, it is the topic's p(word | topic), which never changes. `frozen_topic()` fills it in.
  std::vector<double> frozen_phi{};
  /// This spells the words of `frozen_phi` or `start_phi`, if they are not those of the corpus. Words that the corpus
  /// lacks are dropped.
  Vocabulary vocabulary{};
  /// If this is not empty, the topic starts from this p(word | topic) and is free to leave it. The topic may be
  /// background too. `topics_like()` fills it in.
  std::vector<double> start_phi{};
  /// A topic with `start_phi` starts with this share of the tokens, so raising it makes the topic start larger. At 0 it
  /// starts as large as an average topic.
  double start_share = 0;

  /// @cond LIBRARY_ONLY
  static void fields(auto& self, auto& visit) {
    visit(self.name, self.seeds, self.seed_strength, self.background, self.frozen_phi, self.vocabulary.spellings(),
          self.start_phi, self.start_share);
  }
  /// @endcond
};

/// A category is one of your own kinds of document, such as an entry of a codebook.
///
/// @include categories.cpp
struct Category {
  /// Results show this name, and labels refer to it. The category "other" takes the documents that fit no other, and is
  /// there whether you name it or not.
  std::string name{};
  /// These words are typical of the category. A category with labelled documents needs none.
  std::vector<std::string> seeds{};
  /// These labels mean the category too, besides its name.
  std::vector<std::string> aliases{};

  /// @cond LIBRARY_ONLY
  static void fields(auto& self, auto& visit) { visit(self.name, self.seeds, self.aliases); }
  /// @endcond
};

/// Returns a guide that keeps one of a model's topics as it is, with its name.
template <Real Scalar>
TopicGuide frozen_topic(const Model<Scalar>& model, Index topic);

/// Returns guides for a new fit whose first topics start as the model's, and so keep their numbers and names. Frozen
/// topics stay frozen, and background topics stay background.
template <Real Scalar>
std::vector<TopicGuide> topics_like(const Model<Scalar>& model);

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/fit/impl/guides.hpp"
#endif
