#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kedge/core/function_ref.hpp"
#include "kedge/core/strings/blanks.hpp"
#include "kedge/io/read_notes.hpp"
#include "kedge/io/read_options.hpp"
#include "kedge/io/scanner.hpp"

namespace kedge::detail {

/// The order and the transactions in the lines of a Vowpal Wabbit file. Unless the order is wanted, it does nothing
/// until a line has a transaction. Tokens wait here until it is known whether they are part of one, whose count is that
/// of its first.
class TransactionLines {
 public:
  using AddPosition = FunctionRef<void(std::span<const WordId> words, double count, std::string_view type)>;

  explicit TransactionLines(const ReadOptions& options) : options_(options), is_active_(options.keep_order) {}

  /// Returns whether this line's tokens are to come here.
  bool begin(std::string_view line) {
    for (auto place = line.find("||"); !is_active_ && place != std::string_view::npos;
         place = line.find("||", place + 1)) {
      is_active_ = place == 0 || blanks.find(line[place - 1]) != std::string_view::npos;
    }
    type_.clear();
    return is_active_;
  }

  /// A word of a modality that is not read is -1.
  void add(Index word, double count) { waiting_.emplace_back(static_cast<WordId>(word), count); }

  /// Takes "||" or "||type".
  void read_marker(Scanner& scanner, const AddPosition& add_position) {
    const std::string_view type = scanner.field("a transaction").substr(2);
    if (type.starts_with('|') || type.find(':') != std::string_view::npos) {
      scanner.fail("the type of a transaction cannot start with | or have a weight, got ", excerpt(type));
    }
    if (type.empty()) {
      close_transaction(scanner, add_position);
    } else {
      release_singly(add_position);
      type_ = type;
    }
  }

  void release_singly(const AddPosition& add_position) {
    for (const auto& [word, count] : waiting_) {
      if (word >= 0) {
        add_position({&word, 1}, count, type_);
      }
    }
    waiting_.clear();
  }

 private:
  void close_transaction(const Scanner& scanner, const AddPosition& add_position) {
    words_.clear();
    for (const auto& [word, count] : waiting_) {
      if (count != 1 && count != waiting_.front().second && !std::exchange(has_noted_counts_, true)) {
        note(options_, scanner.name(), ':', scanner.line(),
             ": the tokens of a transaction have different counts, and all take that of the first");
      }
      if (word >= 0) {
        words_.push_back(word);
      }
    }
    if (!words_.empty()) {
      add_position(words_, waiting_.front().second, type_);
    }
    waiting_.clear();
  }

  const ReadOptions& options_;
  bool is_active_;
  std::string type_;
  std::vector<std::pair<WordId, double>> waiting_;
  std::vector<WordId> words_;
  bool has_noted_counts_ = false;
};

}  // namespace kedge::detail
