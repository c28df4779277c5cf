#include <filesystem>

#include "effects_command.hpp"
#include "formats.hpp"
#include "input.hpp"
#include "kedge/kedge.hpp"
#include "output_files.hpp"

namespace kedge::cli {

void write_report_file(const Sink& sink, const Model<>& model, const Corpus<>& corpus, const Arguments& arguments) {
  const std::string file_name = std::filesystem::path(arguments.corpus.path).filename().string();
  const ReportOptions options{arguments.title.empty() ? file_name : arguments.title, arguments.execution,
                              effect_options_of(arguments, corpus.info().metadata), arguments.show};
  const bool is_of_topics = has_categories(model) && arguments.level > 0;
  const Model<> shown = is_of_topics ? without_parents(model) : model;
  write_report(sink, shown, corpus, options,
               refit(has_categories(shown) ? shown.level(0) : model, corpus,
                     {.fits = arguments.effects.seeds, .execution = arguments.execution}));
}

void report_command(const Arguments& arguments, Console console) {
  check_effect_flags(arguments.effects);
  check_outputs(arguments, {{"--out", arguments.out, FileKind::report}});
  const Model<> model = read_model(arguments);
  write_report_file(open_output(arguments.out, console), model,
                    read_in_words_of(model, quoting(arguments), console.log), arguments);
}

}  // namespace kedge::cli
