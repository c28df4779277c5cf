#pragma once

namespace kedge {
namespace detail {

KEDGE_FUNC std::vector<Index> texts_of(const DocumentInfo& info, Range documents, Index share, Index shares) {
  std::vector<Index> texts = ids_in(documents);
  std::ranges::transform(texts, texts.begin(), [&](Index d) { return d * shares + share; });
  return info.sources.empty() ? texts : info.sources;
}

}  // namespace detail

template <Real Scalar>
Corpus<Scalar>::Corpus(Counts<Scalar> counts, Vocabulary vocabulary, DocumentInfo info)
    : Counts<Scalar>(std::move(counts)),
      words_(std::make_shared<const detail::CorpusWords>(std::move(vocabulary), this->words())) {
  detail::require_size(words_->vocabulary, this->words(), "the counts have", "columns");
  for (std::vector<std::string>* list : {&info.names, &info.labels, &info.openings}) {
    detail::require(list->empty() || std::ssize(*list) == this->documents(), "there are ", list->size(),
                    " names, labels or openings for ", this->documents(), " documents");
    if (std::ranges::all_of(*list, &std::string::empty)) {
      *list = {};
    }
  }
  detail::require(info.sources.empty() || std::ssize(info.sources) == this->documents(), "there are ",
                  info.sources.size(), " sources for ", this->documents(), " documents");
  detail::require(info.originals.empty() || std::ssize(info.originals) == this->documents(), "there are ",
                  info.originals.size(), " originals for ", this->documents(), " documents");
  detail::require_rows(info.metadata, this->documents());
  info_ = std::make_shared<const DocumentInfo>(std::move(info));
}

template <Real Scalar>
std::string Corpus<Scalar>::name(Index document) const {
  detail::require(document >= 0 && document < this->documents(), "document must be from 0 to ", this->documents() - 1,
                  ", got ", document);
  return info_->names.empty() || detail::at(info_->names, document).empty() ? std::to_string(document + 1)
                                                                            : detail::at(info_->names, document);
}

}  // namespace kedge
