#pragma once

#include "kedge/corpus/blocks/disk_writer.hpp"
#include "kedge/corpus/spellings.hpp"

namespace kedge {
namespace detail {

/// Gives the words of a `BlockSource` one numbering.
template <Real Scalar>
class BlockJoiner {
 public:
  explicit BlockJoiner(const OnDisk& place) : writer_(place) {}

  void add(const Corpus<Scalar>& block) {
    const Vocabulary vocabulary = block.vocabulary();
    if (block.words() > 0) {
      require(words_ == 0 || vocabulary.empty() == last_.empty(),
              "some blocks have a vocabulary and others do not, so their words cannot be matched");
    }
    if (!vocabulary.empty() && vocabulary != last_) {
      new_ids_ = spellings_.ids_of(vocabulary);
      last_ = vocabulary;
    }
    words_ = std::max({words_, spellings_.size(), vocabulary.empty() ? block.words() : 0});
    copy_documents(block, new_ids_, writer_);
  }

  DiskCorpus<Scalar> finish() && {
    return std::move(writer_).finish(words_,
                                     with_choice(spellings_.vocabulary(last_.text_settings()), choice_of(last_)));
  }

 private:
  CorpusWriter<Scalar, OnDisk> writer_;
  Spellings spellings_;
  Vocabulary last_;
  std::vector<Index> new_ids_;
  Index words_ = 0;
};

}  // namespace detail

template <Real Scalar>
DiskCorpus<Scalar>::DiskCorpus(std::shared_ptr<const detail::DiskContents<Scalar>> contents)
    : contents_(std::move(contents)), vocabulary_(contents_->vocabulary) {}

template <Real Scalar>
Index DiskCorpus<Scalar>::documents() const {
  return contents_->documents;
}

template <Real Scalar>
Index DiskCorpus<Scalar>::words() const {
  return contents_->words;
}

template <Real Scalar>
Index DiskCorpus<Scalar>::nonzeros() const {
  return contents_->nonzeros;
}

template <Real Scalar>
double DiskCorpus<Scalar>::tokens() const {
  return contents_->tokens;
}

template <Real Scalar>
Index DiskCorpus<Scalar>::input_documents() const {
  return contents_->frequencies.documents;
}

template <Real Scalar>
std::vector<Index> DiskCorpus<Scalar>::input_frequencies() const {
  return contents_->frequencies.by_word;
}

template <Real Scalar>
Corpus<Scalar> DiskCorpus<Scalar>::load() const {
  detail::CorpusWriter<Scalar> writer;
  contents_->cache.for_each_corpus(words(), vocabulary(),
                                   [&](const Corpus<Scalar>& block) { detail::copy_documents(block, {}, writer); });
  return with_own_columns(std::move(writer).finish(words(), vocabulary()), {0, documents()});
}

template <Real Scalar>
Metadata DiskCorpus<Scalar>::columns(const std::vector<std::string>& names) const {
  detail::MetadataBuilder all;
  for_each_block(
      [&](const Corpus<Scalar>& block) { all.add_all(detail::columns_named(block.info().metadata, names)); });
  return std::move(all).finish();
}

template <Real Scalar>
DiskCorpus<Scalar> DiskCorpus<Scalar>::store(detail::FunctionRef<void(Visit)> for_each_block, const OnDisk& place) {
  detail::BlockJoiner<Scalar> joiner(place);
  for_each_block([&](const Corpus<Scalar>& block) { joiner.add(detail::in_input_ids(block)); });
  return std::move(joiner).finish();
}

template <Real Scalar>
void DiskCorpus<Scalar>::visit_blocks(Visit visit) const {
  Index end = 0;
  contents_->cache.for_each_corpus(words(), vocabulary(), [&](const Corpus<Scalar>& block) {
    const Index begin = std::exchange(end, end + block.documents());
    visit(with_own_columns(block, {begin, end}));
  });
}

template <Real Scalar>
Corpus<Scalar> DiskCorpus<Scalar>::with_own_columns(const Corpus<Scalar>& block, detail::Range documents) const {
  if (!columns_) {
    return block;
  }
  DocumentInfo info = block.info();
  const Metadata joined = columns_(info, documents);
  info.metadata.insert(info.metadata.end(), joined.begin(), joined.end());
  return Corpus<Scalar>(block, block.vocabulary(), std::move(info));
}

}  // namespace kedge
