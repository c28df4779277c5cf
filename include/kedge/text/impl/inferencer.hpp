#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "kedge/corpus/counts_builder.hpp"
#include "kedge/corpus/word_matching.hpp"
#include "kedge/text/decode.hpp"
#include "kedge/text/words/worded_text.hpp"

namespace kedge::detail {

/// Takes one text after another through the steps of a `TextCollector`, and keeps what it has found of each form.
class TextCounter {
 public:
  TextCounter(const Vocabulary& vocabulary, const TextInferencerOptions& given)
      : vocabulary_(vocabulary),
        modality_(counterparts_of({}, vocabulary).front()),
        options_(TextOptions::like(vocabulary)),
        has_transactions_(makes_transactions(options_)),
        counts_(to_size(vocabulary.size() - dropped)),
        marks_(counts_.size() / 64 + 1) {
    require(!vocabulary.empty(), "the model's words have no spellings, so it cannot read text");
    options_.html_parser = given.html_parser;
    options_.stemmer = given.stemmer;
    options_.keep_texts = true;  // which is quicker than making their openings
    options_ = resolved(std::move(options_));
    memory_.emplace(options_);
  }

  TextCounter(const TextCounter&) = delete;
  TextCounter& operator=(const TextCounter&) = delete;
  ~TextCounter() = default;

  const CountedText& count(std::string_view bytes) {
    const std::string text = checked(bytes);
    require_splittable(text);
    // A failure may have left half a text behind.
    if (!memory_ || std::exchange(is_busy_, true) || memory_->worded.text.forms.bytes() > most_form_bytes) {
      memory_.emplace(options_);
      std::ranges::fill(counts_, 0);
    }
    Memory& memory = *memory_;
    counted_.words.clear();
    std::optional<CountsBuilder<float>> builder;
    if (has_transactions_) {
      builder.emplace(vocabulary_.size());
    }
    memory.worker.split(text, 0, {});
    memory.worker.hand_over(memory.worded.text, [&](const TokenBlock& block) {
      memory.worded.take_new_forms();
      for (std::size_t begin = 0; const std::size_t end : block.ends) {
        add_passage(memory, std::span(block.tokens).subspan(begin, end - begin));
        begin = end;
        if (builder) {
          add_transaction(builder->order());
        }
      }
    });
    sort_distinct(counted_.words, marks_);
    counted_.counts.resize(counted_.words.size());
    std::ranges::transform(counted_.words, counted_.counts.begin(), [&](WordId word) {
      return static_cast<float>(std::exchange(at(counts_, word - dropped), 0));
    });
    if (builder) {
      for (std::size_t i = 0; i < counted_.words.size(); ++i) {
        builder->add(counted_.words[i], static_cast<double>(counted_.counts[i]));
      }
      builder->end_document();
      counted_.transactions = std::move(*builder).finish();
    }
    is_busy_ = false;
    return counted_;
  }

 private:
  /// A service meets new forms without end, so past this it forgets them all.
  static constexpr std::size_t most_form_bytes = std::size_t{4} << 20U;

  /// Besides ids of the model's words, a term may be one of these.
  static constexpr WordId unknown = -1;
  static constexpr WordId dropped = -2;
  static constexpr WordId unseen = -3;

  struct Memory {
    explicit Memory(const TextOptions& options) : worker(options), worded(options, {TokenStore(Spool())}) {}

    IntakeWorker worker;
    WordedText worded;
    std::vector<WordId> word_of_term;
  };

  std::string checked(std::string_view bytes) {
    try {
      return decoder_.whole(bytes, "");
    } catch (const Error&) {
      fail("the text is not UTF-8, or has a zero byte");
    }
  }

  void add_passage(Memory& memory, std::span<const Token> given) {
    const std::span<const Token> tokens = memory.worded.find_words(given, scratch_);
    memory.word_of_term.resize(to_size(memory.worded.lexicon.size()), unseen);
    passage_.resize(scratch_.words.size());
    std::ranges::transform(scratch_.words, passage_.begin(), [&](const Occurrence& each) {
      WordId& word = at(memory.word_of_term, each.term);
      return word == unseen ? word = word_of(memory.worded, each, tokens) : word;
    });
    // Without branches, as no processor can foresee which words are new. Those that the model lacks never are.
    std::size_t size = counted_.words.size();
    counted_.words.resize(size + passage_.size());
    std::int32_t* const counts = counts_.data() - dropped;
    counts[dropped] = counts[unknown] = 1;
    for (const WordId word : passage_) {
      counted_.words[size] = word;
      size += counts[word]++ == 0 ? 1U : 0U;
    }
    counted_.words.resize(size);
  }

  void add_transaction(OrderBuilder& order) {
    std::erase(passage_, dropped);
    if (!passage_.empty()) {
      order.add({passage_});
    }
  }

  [[nodiscard]] WordId word_of(WordedText& worded, const Occurrence& each, std::span<const Token> tokens) const {
    if (worded.lexicon.fate(each.term) != Fate::kept) {
      return dropped;
    }
    std::vector<std::string_view> forms(each.length);
    std::ranges::transform(tokens.subspan(each.position, each.length), forms.begin(),
                           [&](Token token) { return worded.text.forms[token.form()]; });
    const auto known = worded.recipe.spellings.find(worded.lexicon.name(each.term));
    const std::string spelling =
        known != worded.recipe.spellings.end() ? known->second : worded.lexicon.spelling(phrase_of(forms));
    return static_cast<WordId>(vocabulary_.find(spelling, modality_).value_or(unknown));
  }

  Vocabulary vocabulary_;
  std::string modality_;
  TextOptions options_;
  bool has_transactions_;
  Decoder decoder_{"", "UTF-8"};
  std::optional<Memory> memory_;
  bool is_busy_ = false;
  WordedText::Scratch scratch_;
  /// For `dropped`, `unknown` and each of the model's words. Those of the words are zeros between texts, as the marks
  /// are.
  std::vector<std::int32_t> counts_;
  std::vector<std::uint64_t> marks_;
  std::vector<WordId> passage_;
  CountedText counted_;
};

KEDGE_FUNC OwnTextCounter text_counter(const Vocabulary& vocabulary, const TextInferencerOptions& options) {
  return {new TextCounter(vocabulary, options), [](TextCounter* counter) { delete counter; }};
}

KEDGE_FUNC const CountedText& count_text(TextCounter& counter, std::string_view text) { return counter.count(text); }

}  // namespace kedge::detail
