#pragma once

#include <string>
#include <vector>

#include "kedge/core/random.hpp"
#include "kedge/corpus/corpus.hpp"

namespace kedge::test {

/// Texts on subjects a, b, c and so on, whose words are "a0", "a1" and so on. Words that start with "z" are common to
/// all. The column "subject" has the truth, and "label" has it for the first `labelled` texts.
struct PlantedSubjects {
  std::vector<double> shares{0.6, 0.25, 0.1, 0.05};
  Index documents = 1500;
  Index labelled = 0;
  /// This part of a text's words is its subject's. Of the rest, half are common, and half of any subject.
  double own_part = 0.45;
  std::uint64_t seed = 1;

  static constexpr Index words_each = 64;
  static constexpr int length = 14;

  static std::string name_of(Index subject) { return {static_cast<char>('a' + subject)}; }

  /// The first four words of a subject are in all its texts alike. Each text also has one of three strands of it.
  static Index own_word(Index drawn, Index strand) {
    if (drawn < 8) {
      return drawn / 2;
    }
    return drawn < 28 ? drawn : 4 + 20 * strand + drawn % 20;
  }

  [[nodiscard]] Corpus<> corpus() const {
    detail::Random random(seed);
    const Index subjects = std::ssize(shares);
    Matrix<float> counts = Matrix<float>::Zero(documents, (subjects + 1) * words_each);
    std::vector<std::string> truth;
    for (Index d = 0; d < documents; ++d) {
      Index subject = 0;
      for (double left = random.uniform(); subject + 1 < subjects && (left -= detail::at(shares, subject)) > 0;) {
        ++subject;
      }
      const Index strand = random.below(3);
      for (int token = 0; token < length; ++token) {
        const Index word = random.below(words_each);
        if (random.uniform() < own_part) {
          ++counts(d, subject * words_each + own_word(word, strand));
        } else {
          ++counts(d, (random.uniform() < 0.5 ? subjects : random.below(subjects)) * words_each + word);
        }
      }
      truth.push_back(name_of(subject));
    }
    std::vector<std::string> labels(truth.begin(), truth.begin() + labelled);
    labels.resize(truth.size());
    std::vector<std::string> words;
    words.reserve(detail::to_size(counts.cols()));
    for (Index w = 0; w < counts.cols(); ++w) {
      words.push_back((w < subjects * words_each ? name_of(w / words_each) : "z") + std::to_string(w % words_each));
    }
    return Corpus<>(counts, Vocabulary(words), {.metadata = {Column("subject", truth), Column("label", labels)}});
  }

  /// A guide or a category for each of the first subjects.
  template <class Seeded>
  static std::vector<Seeded> seeds(Index subjects) {
    std::vector<Seeded> all;
    all.reserve(detail::to_size(subjects));
    for (Index s = 0; s < subjects; ++s) {
      all.push_back({.name = name_of(s), .seeds = {name_of(s) + "0", name_of(s) + "1", name_of(s) + "2"}});
    }
    return all;
  }
};

}  // namespace kedge::test
