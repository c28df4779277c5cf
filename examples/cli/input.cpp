#include "input.hpp"

#include <filesystem>

#include "kedge/io/model_file.hpp"
#include "kedge/io/uci.hpp"

#ifdef KEDGE_HAS_GZIP
#include "kedge/io/gzip.hpp"
#endif

namespace kedge::cli {
namespace {

Source open(const std::string& path) {
  if (!path.ends_with(".gz")) {
    return path;
  }
#ifdef KEDGE_HAS_GZIP
  return open_gzip(path);
#else
  throw Error("cannot read " + path + ": this kedge was built without zlib, so unpack the file first");
#endif
}

bool is_named_as_uci(const CorpusArguments& arguments) {
  const std::string name = std::filesystem::path(arguments.path).filename().string();
  return name.find("docword") != std::string::npos || name.ends_with(".uci") || name.ends_with(".uci.gz") ||
         !arguments.vocabulary.empty();
}

}  // namespace

Corpus<> read_corpus(const CorpusArguments& arguments, std::ostream& log) {
  const Source source = open(arguments.path);
  if (arguments.format.empty() && !is_named_as_uci(arguments)) {
    throw UsageError("the name " + arguments.path + " does not tell its format; give --format");
  }
  const Vocabulary vocabulary =
      arguments.vocabulary.empty() ? Vocabulary() : read_vocabulary(open(arguments.vocabulary));
  std::vector<std::string> notes;
  Corpus<> corpus = detail::parse_uci<float>(source, vocabulary, &notes);
  for (const std::string& note : notes) {
    log << "note: " << note << '\n';
  }
  return corpus;
}

Model<> read_model(const std::string& path) { return load_model(open(path)); }

}  // namespace kedge::cli
