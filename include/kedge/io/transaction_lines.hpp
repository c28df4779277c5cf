#pragma once

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "kedge/corpus/corpus.hpp"
#include "kedge/io/read_options.hpp"
#include "kedge/io/scanner.hpp"

namespace kedge::detail {

/// The order and the transactions in the lines of a Vowpal Wabbit file. Unless the order is wanted, it does nothing
/// until a line has a transaction. Tokens wait here until it is known whether they are part of one, whose count is that
/// of its first.
class TransactionLines {
 public:
  using AddCount = FunctionRef<void(Index, double)>;

  explicit TransactionLines(const ReadOptions& options) : options_(options), first_(options.keep_order ? 0 : -1) {}

  /// Returns whether this document's tokens are to come here.
  bool begin(std::string_view line, Index document) {
    if (first_ < 0 && line.find("||") != std::string_view::npos) {
      first_ = document;
    }
    type_ = 0;
    return first_ >= 0;
  }

  /// A word of a modality that is not read is -1.
  void add(Index word, double count) { waiting_.emplace_back(static_cast<WordId>(word), count); }

  /// Takes "||" or "||type".
  void read_marker(Scanner& scanner, const AddCount& add_count) {
    const std::string_view type = scanner.field("a transaction").substr(2);
    if (type.starts_with('|') || type.find(':') != std::string_view::npos) {
      scanner.fail("the type of a transaction cannot start with | or have a weight, got ", excerpt(type));
    }
    has_markers_ = true;
    if (type.empty()) {
      close_transaction(scanner, add_count);
    } else {
      release_singly(add_count);
      type_ = order_.type_named(type);
    }
  }

  void end(const AddCount& add_count) {
    release_singly(add_count);
    order_.end_document();
  }

  /// The corpus of all the lines, with whatever was kept.
  template <Real Scalar>
  Corpus<Scalar> kept_in(Corpus<Scalar> corpus) && {
    if (!options_.keep_order && !has_markers_) {
      return corpus;
    }
    const TokenOrder later = std::move(order_).finish();
    if (options_.keep_order) {
      return ordered(corpus, later);
    }
    OrderBuilder whole(later);
    whole.forget_sequence();
    for (Index d = 0; d < corpus.documents(); ++d) {
      const Document<Scalar> document = corpus.document(d);
      for (Index i = 0; d < first_ && i < document.size(); ++i) {
        whole.add(at(document.words, i), static_cast<double>(at(document.counts, i)));
      }
      if (d >= first_) {
        whole.append(later, d - first_);
      }
      whole.end_document();
    }
    return ordered(corpus, std::move(whole).finish());
  }

 private:
  void release_singly(const AddCount& add_count) {
    for (const auto& [word, count] : waiting_) {
      if (word >= 0) {
        add_count(word, count);
        order_.add({{&word, 1}, count, type_});
      }
    }
    waiting_.clear();
  }

  void close_transaction(const Scanner& scanner, const AddCount& add_count) {
    words_.clear();
    for (const auto& [word, count] : waiting_) {
      if (count != 1 && count != waiting_.front().second && !std::exchange(has_noted_counts_, true)) {
        note(options_, scanner.name(), ':', scanner.line(),
             ": the tokens of a transaction have different counts, and all take that of the first");
      }
      if (word >= 0) {
        add_count(word, waiting_.front().second);
        words_.push_back(word);
      }
    }
    if (!words_.empty()) {
      order_.add({words_, waiting_.front().second, type_});
    }
    waiting_.clear();
  }

  const ReadOptions& options_;
  /// The first document that was kept, or -1.
  Index first_;
  OrderBuilder order_;
  Index type_ = 0;
  std::vector<std::pair<WordId, double>> waiting_;
  std::vector<WordId> words_;
  bool has_markers_ = false;
  bool has_noted_counts_ = false;
};

}  // namespace kedge::detail
