#include "input.hpp"

#include <iomanip>

#include "formats.hpp"
#include "kedge/io/gzip.hpp"
#include "kedge/model/categories.hpp"

namespace kedge::cli {

std::vector<std::string> named_inputs(const Arguments& arguments) {
  const FitArguments& fit = arguments.fit;
  std::vector<std::string> inputs{
      arguments.corpus.path, arguments.corpus.vocabulary, arguments.model, fit.update,           fit.anchors, fit.links,
      fit.guides.file,       fit.guides.freeze,           fit.like,        arguments.corpus.meta};
  inputs.insert(inputs.end(), {fit.guides.categories, fit.word_pairs, fit.edges, fit.repel_from, fit.parent,
                               arguments.score.reference});
  for (const auto* more : {&arguments.corpus.text.stop_words, &arguments.score.restarts}) {
    inputs.insert(inputs.end(), more->begin(), more->end());
  }
  if (const auto beside = vocabulary_path_beside(arguments.corpus.path);
      beside && arguments.corpus.vocabulary.empty()) {
    inputs.push_back(beside->string());
  }
  return inputs;
}

Source open_input(const std::string& path) {
  if (path == standard_stream) {
    return standard_input();
  }
  return path.ends_with(".gz") || path.ends_with(".GZ") ? open_gzip(path) : Source(path);
}

bool is_folder(const std::string& path) {
  std::error_code missing;
  return path != standard_stream && std::filesystem::is_directory(path, missing);
}

Model<> read_model(const std::string& path) { return load_model(open_input(path)); }

Model<> read_model(const Arguments& arguments) {
  Model<> model = read_model(arguments.model);
  check_usage([&] { model = model.level(arguments.level.value_or(model.levels() - 1)); });
  return model;
}

Model<> read_categories_or_topics(const Arguments& arguments) {
  const Model<> model = read_model(arguments);
  return has_categories(model) && !arguments.level ? model.level(0) : model;
}

std::vector<bool> are_in_modality(const Corpus<>& corpus, const std::string& modality) {
  const Vocabulary vocabulary = corpus.vocabulary();
  std::vector<bool> flags(to_size(corpus.words()), true);
  for (Index word = 0; word < vocabulary.size(); ++word) {
    at(flags, word) = vocabulary.modality(word) == modality;
  }
  return flags;
}

template <class AnyCorpus>
AnyCorpus in_words_of_model(const Model<>& model, const AnyCorpus& corpus, std::ostream& log, double* unknown_share) {
  auto known = in_words_of(model, corpus);
  const double share = known.nonzeros() < corpus.nonzeros() ? 1 - known.tokens() / corpus.tokens() : 0;
  if (unknown_share != nullptr) {
    *unknown_share = share;
  }
  if (share > 0) {
    log << "note: the model lacks the words of " << concat(std::setprecision(3), 100 * share) << "% of the tokens\n";
  }
  return known;
}

template <Place Where>
CorpusIn<float, Where> read_in_words_of(const Model<>& model, const Arguments& arguments, std::ostream& log,
                                        const Where& place, double* unknown_share) {
  return in_words_of_model(model, read_corpus_for(model.vocabulary(), model.words(), arguments, log, place), log,
                           unknown_share);
}

template Corpus<> in_words_of_model(const Model<>&, const Corpus<>&, std::ostream&, double*);
template DiskCorpus<> in_words_of_model(const Model<>&, const DiskCorpus<>&, std::ostream&, double*);
template Corpus<> read_in_words_of(const Model<>&, const Arguments&, std::ostream&, const InMemory&, double*);
template DiskCorpus<> read_in_words_of(const Model<>&, const Arguments&, std::ostream&, const OnDisk&, double*);

}  // namespace kedge::cli
