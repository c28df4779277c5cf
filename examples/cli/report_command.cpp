#include <filesystem>

#include "formats.hpp"
#include "input.hpp"
#include "kedge/io/report.hpp"
#include "output.hpp"

namespace kedge::cli {

void write_report_file(const std::string& path, const Model<>& model, const Corpus<>& corpus,
                       const Arguments& arguments) {
  const DocumentInfo& info = corpus.info();
  ReportOptions options{.title = arguments.title.empty()
                                     ? std::filesystem::path(arguments.corpus.path).filename().string()
                                     : arguments.title,
                        .execution = arguments.execution};
  for (Index d = 0; d < corpus.documents(); ++d) {
    std::string title = corpus.name(d);
    if (!info.labels.empty()) {
      title.append(" [").append(detail::at(info.labels, d)).append("]");
    }
    if (!info.openings.empty()) {
      title.append(": ").append(detail::at(info.openings, d));
    }
    options.document_titles.push_back(std::move(title));
  }
  write_report(path, model, corpus, options);
}

void report_command(const Arguments& arguments, Console console) {
  check_output(arguments, arguments.out);
  const Model<> model = read_model(arguments.model);
  write_report_file(arguments.out, model, read_in_words_of(model, arguments.corpus, console.log), arguments);
}

}  // namespace kedge::cli
