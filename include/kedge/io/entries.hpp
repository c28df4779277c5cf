#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "kedge/corpus/corpus_writer.hpp"
#include "kedge/corpus/disk_corpus.hpp"
#include "kedge/io/scanner.hpp"

namespace kedge::detail {

inline constexpr Index most_entries = Index{1} << 52U;

/// Empty documents and unused words take memory but no space in a file. Past this many, the file is refused.
inline constexpr Index most_unused_ids = Index{1} << 24U;

/// A file's (document, word, count) triples on their way to a corpus in memory or on disk. It grows with what was read,
/// never with what a header claims.
template <Real Scalar, Place Where>
class Entries {
 public:
  Entries(std::string name, const Where& place) : name_(std::move(name)), writer_(place) {}

  /// For the present document.
  void add(Index word, double count) {
    if constexpr (is_streamed) {
      require_few_unused(word + 1, "words", "unused");
    }
    writer_.add(word, count);
    ++size_;
  }

  OrderBuilder& order() { return writer_.order(); }

  void end_document(DocumentNotes notes = {}) {
    require(documents() < most_ids, name_, " has more than ", most_ids, " documents");
    naming_errors([&] { writer_.end_document(std::move(notes)); });
  }

  /// For any document. Only those that go to memory may come out of order.
  void add(Index document, Index word, double count) {
    if (document >= documents() && document <= size_ + most_unused_ids) {
      end_documents_before(document);
      add(word, count);
    } else if constexpr (is_streamed) {
      require_few_unused(document, "documents", "empty");
      fail(name_, " has document ", document + 1, " after ", documents() + 1,
           "; to be streamed, its entries must be in the order of their documents");
    } else {
      strays_.push_back({static_cast<std::int32_t>(document), static_cast<WordId>(word), static_cast<Scalar>(count)});
      ++size_;
    }
  }

  [[nodiscard]] Index documents() const { return writer_.documents(); }
  [[nodiscard]] Index size() const { return size_; }

  CorpusIn<Scalar, Where> finish(Index documents, Index words, Vocabulary vocabulary) && {
    require_few_unused(documents, "documents", "empty");
    require_few_unused(words, "words", "unused");
    end_documents_before(documents);
    auto corpus = std::move(writer_).finish(words, std::move(vocabulary));
    if constexpr (!is_streamed) {
      naming_errors([&] { add_strays_to(corpus); });
    }
    return corpus;
  }

 private:
  static constexpr bool is_streamed = std::same_as<Where, OnDisk>;

  struct Entry {
    std::int32_t document;
    WordId word;
    Scalar count;
  };

  void require_few_unused(Index count, const char* what, const char* state) const {
    require(count <= size_ + most_unused_ids, name_, " has ", count, ' ', what, " but only ", size_,
            " entries; at most ", most_unused_ids, ' ', what, " may be ", state);
  }

  /// Repeats can add up past the limit on a count.
  template <class Work>
  void naming_errors(const Work& work) const {
    try {
      work();
    } catch (const Error& error) {
      fail(name_, ": ", error.what());
    }
  }

  void end_documents_before(Index document) {
    while (documents() < document) {
      end_document();
    }
  }

  void add_strays_to(Corpus<Scalar>& corpus) {
    if (strays_.empty()) {
      return;
    }
    std::ranges::sort(strays_, {}, &Entry::document);
    CountsBuilder<Scalar> builder(corpus.words(), size_);
    auto stray = strays_.begin();
    for (Index d = 0; d < corpus.documents(); ++d) {
      const Document<Scalar> document = corpus.document(d);
      for (std::size_t i = 0; i < document.words.size(); ++i) {
        builder.add(document.words[i], static_cast<double>(document.counts[i]));
      }
      for (; stray != strays_.end() && stray->document == d; ++stray) {
        builder.add(stray->word, static_cast<double>(stray->count));
      }
      builder.end_document();
    }
    corpus = Corpus<Scalar>(std::move(builder).finish(), corpus.vocabulary());
  }

  std::string name_;
  CorpusWriter<Scalar, Where> writer_;
  std::vector<Entry> strays_;
  Index size_ = 0;
};

/// Calls `read_line` on each remaining line, of which a header has promised a number.
template <class ReadLine>
void read_promised_lines(Scanner& scanner, Index promised, const ReadLine& read_line) {
  Index lines = 0;
  for (; scanner.next_filled_line("%#"); ++lines) {
    if (lines == promised) {
      scanner.fail("the header promises ", promised, " entries, but there are more");
    }
    read_line();
  }
  if (lines < promised) {
    scanner.fail("the file ends after ", lines, " of the ", promised, " entries that its header promises");
  }
}

}  // namespace kedge::detail
