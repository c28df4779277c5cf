#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "kedge/core/bytes.hpp"
#include "kedge/core/function_ref.hpp"
#include "kedge/core/os/spool.hpp"
#include "kedge/corpus/corpus_writer.hpp"
#include "kedge/text/splitting/splitter.hpp"

namespace kedge::detail {

/// Some documents, one after another.
struct TokenBlock {
  std::vector<Token> tokens{};
  std::vector<std::size_t> ends{};
  ByteWriter notes{};

  void add(const std::vector<Token>& document, const DocumentNotes& its) {
    tokens.insert(tokens.end(), document.begin(), document.end());
    ends.push_back(tokens.size());
    notes.text(its.name);
    notes.text(its.label);
    notes.text(its.opening);
    notes.number(its.source);
  }
};

/// A text's tokens in order, at 4 bytes each. What its words are is known only at its end, so they are read again.
class TokenStore {
 public:
  explicit TokenStore(Spool spool) : spool_(std::move(spool)) {}

  [[nodiscard]] Index documents() const { return documents_; }

  void append(const TokenBlock& block) {
    sizes_.push_back({block.tokens.size(), block.ends.size(), block.notes.bytes().size()});
    spool_.append({reinterpret_cast<const char*>(block.tokens.data()), block.tokens.size() * sizeof(Token)});
    spool_.append(bytes_of(std::span(block.ends)));
    spool_.append(block.notes.bytes());
    documents_ += std::ssize(block.ends);
  }

  /// Calls `visit(document, tokens)` for each. Before that it sets `*notes`, unless that is null.
  void for_each(FunctionRef<void(Index, std::span<const Token>)> visit, DocumentNotes* notes = nullptr) const {
    std::vector<Token> tokens;
    std::vector<std::size_t> ends;
    std::vector<char> packed;
    std::int64_t offset = 0;
    Index document = 0;
    for (const Sizes& sizes : sizes_) {
      read(offset, sizes.tokens, tokens);
      read(offset, sizes.documents, ends);
      read(offset, sizes.note_bytes, packed);
      ByteReader in({packed.data(), packed.size()});
      for (std::size_t begin = 0; const std::size_t end : ends) {
        if (notes != nullptr) {
          *notes = {std::string(in.text()), std::string(in.text()), std::string(in.text()), in.number<Index>()};
        }
        visit(document++, std::span(tokens).subspan(begin, end - begin));
        begin = end;
      }
    }
  }

 private:
  struct Sizes {
    std::size_t tokens;
    std::size_t documents;
    std::size_t note_bytes;
  };

  template <class T>
  void read(std::int64_t& offset, std::size_t count, std::vector<T>& items) const {
    items.resize(count);
    offset +=
        static_cast<std::int64_t>(spool_.read(offset, {reinterpret_cast<char*>(items.data()), count * sizeof(T)}));
  }

  Spool spool_;
  std::vector<Sizes> sizes_;
  Index documents_ = 0;
};

}  // namespace kedge::detail
