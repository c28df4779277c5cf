#pragma once

// Documents that keep the order of their tokens, or hold transactions. See ../tokens/README.md.

#include <algorithm>
#include <string>
#include <utility>
#include <vector>
#include "kedge/corpus/disk_corpus.hpp"

namespace kedge {

/// A transaction is a set of tokens that share a topic, such as a user and the item that they bought, or the words of a
/// sentence.
struct Transaction {
  /// These are the ids of the tokens, which may be of any modalities.
  std::vector<Index> words{};
  /// The transaction occurs this often. Raising it gives the transaction more weight.
  double count = 1;
  /// `FitOptions::transaction_weights` refers to the transaction by this name. Empty stands for `default_transaction`.
  std::string type{};
};

namespace detail {

/// The counts that an order adds up to, which keep it.
template <Real Scalar>
Counts<Scalar> counts_of(const TokenOrder& order, Index words) {
  CountsBuilder<Scalar> builder(words);
  for (Index d = 0; d < order.documents(); ++d) {
    for (Index i = 0; i < order.size(d); ++i) {
      const TokenView token = order.at(d, i);
      for (const WordId word : token.words) {
        builder.add(word, token.count);
      }
    }
    builder.end_document();
  }
  return with_order(std::move(builder).finish(), order);
}

inline WordId checked_word(Index word, Index words, Index document) {
  require(word >= 0 && word < words, "document ", document, " has word ", word, ", but there are ", words, " words");
  return static_cast<WordId>(word);
}

/// Makes a document of each text's passages, which come a block at a time, and a transaction of each passage.
template <Real Scalar, Place Where>
class PassageJoiner {
 public:
  explicit PassageJoiner(const Where& place) : writer_(place) {}

  void add(const Corpus<Scalar>& passages) {
    const DocumentInfo& info = passages.info();
    require(std::ssize(info.sources) == passages.documents() && passages.is_integral(),
            "passages_as_transactions needs text that was cut into passages");
    for (Index d = 0; d < passages.documents(); ++d) {
      if (at(info.sources, d) != source_) {
        end_text();
        source_ = at(info.sources, d);
        cells_ = select_rows(info.metadata, {&d, 1});
        text_ = {.name = without_passage_number(passages.name(d)), .label = notes_of(info, d).label};
      }
      text_.opening += info.openings.empty() ? "" : at(info.openings, d);
      add_transaction(passages.document(d));
    }
  }

  CorpusIn<Scalar, Where> finish(Index words, Vocabulary vocabulary) && {
    end_text();
    if (const TextRecipe* recipe = recipe_of(vocabulary)) {
      TextRecipe joined = *recipe;
      joined.has_transactions = true;
      vocabulary = with_recipe(vocabulary, std::move(joined));
    }
    return std::move(writer_).finish(words, std::move(vocabulary));
  }

 private:
  void add_transaction(const Document<Scalar>& passage) {
    words_.clear();
    for (std::size_t i = 0; i < passage.words.size(); ++i) {
      words_.insert(words_.end(), static_cast<std::size_t>(passage.counts[i]), passage.words[i]);
      writer_.add(passage.words[i], static_cast<double>(passage.counts[i]));
    }
    if (OrderBuilder& order = writer_.order(); !words_.empty()) {
      order.add({words_});
    }
  }

  void end_text() {
    if (source_ >= 0) {
      text_.metadata = &cells_;
      writer_.end_document(std::move(text_));
    }
  }

  CorpusWriter<Scalar, Where> writer_;
  Index source_ = -1;
  DocumentNotes text_;
  Metadata cells_;
  std::vector<WordId> words_;
};

}  // namespace detail

/// Makes documents that remember the order of their tokens. Each document is a list of word ids below `words`, in the
/// order that they were written.
template <Real Scalar = float>
Counts<Scalar> counts_in_order(const std::vector<std::vector<Index>>& documents, Index words) {
  detail::OrderBuilder order;
  for (Index d = 0; d < std::ssize(documents); ++d) {
    for (const Index word : detail::at(documents, d)) {
      order.add(detail::checked_word(word, words, d));
    }
    order.end_document();
  }
  return detail::counts_of<Scalar>(std::move(order).finish(), words);
}

/// Makes documents from lists of transactions, whose word ids are below `words`. Each word of a transaction counts as
/// often as the transaction does.
template <Real Scalar = float>
Counts<Scalar> counts_of_transactions(const std::vector<std::vector<Transaction>>& documents, Index words) {
  detail::OrderBuilder order;
  std::vector<WordId> ids;
  for (Index d = 0; d < std::ssize(documents); ++d) {
    for (const Transaction& transaction : detail::at(documents, d)) {
      detail::require(!transaction.words.empty(), "document ", d, " has a transaction without words");
      ids.clear();
      for (const Index word : transaction.words) {
        ids.push_back(detail::checked_word(word, words, d));
      }
      order.add({ids, transaction.count, order.type_named(transaction.type)});
    }
    order.end_document();
  }
  return detail::counts_of<Scalar>(std::move(order).finish(), words);
}

/// Joins passages into their texts again, and makes each passage one transaction. So with `TextOptions::passage_words`
/// at 1, the words of each sentence share a topic. Throws unless the corpus was cut into passages and has whole counts.
template <Real Scalar>
Corpus<Scalar> passages_as_transactions(const Corpus<Scalar>& passages) {
  detail::PassageJoiner<Scalar, InMemory> joiner({});
  joiner.add(passages);
  const Corpus<Scalar> texts = std::move(joiner).finish(passages.words(), passages.vocabulary());
  DocumentInfo info = texts.info();
  info.selection = passages.info().selection;
  return Corpus<Scalar>(texts, texts.vocabulary(), std::move(info));
}

}  // namespace kedge
