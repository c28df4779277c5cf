#include <filesystem>

#include "formats.hpp"
#include "input.hpp"
#include "kedge/io/report.hpp"
#include "output.hpp"

namespace kedge::cli {

void write_report_file(const std::string& path, const Model<>& model, const Corpus<>& corpus,
                       const Arguments& arguments) {
  const std::string file_name = std::filesystem::path(arguments.corpus.path).filename().string();
  write_report(path, model, corpus, {arguments.title.empty() ? file_name : arguments.title, arguments.execution});
}

void report_command(const Arguments& arguments, Console console) {
  check_output(arguments, arguments.out);
  const Model<> model = read_model(arguments.model);
  write_report_file(arguments.out, model, read_in_words_of(model, arguments.corpus, console.log), arguments);
}

}  // namespace kedge::cli
