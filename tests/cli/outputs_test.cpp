// What the command does to the files around it.

#include <csignal>

#include "cli/shell.hpp"
#include "kedge/io/model_file.hpp"

namespace kedge::test {
namespace {

/// Raises a signal when some text is first shown.
class SignallingLog : public std::stringbuf {
 public:
  SignallingLog(std::string cue, int signal) : cue_(std::move(cue)), signal_(signal) {}

 private:
  int sync() override { return str().find(cue_) != std::string::npos ? std::raise(std::exchange(signal_, 0)) : 0; }

  std::string cue_;
  int signal_;
};

struct ShellWithText : Shell {
  ShellWithText() { write("lines.txt", themed_text()); }

  /// As on a terminal.
  [[nodiscard]] Outcome interrupt(const std::string& line, const std::string& cue, int signal = SIGINT) const {
    SignallingLog buffer(cue, signal);
    std::ostream log(&buffer);
    std::ostringstream out;
    const int status = cli::run(words_of(line), {out, log, true});
    return {status, out.str(), buffer.str()};
  }
};

}  // namespace

TEST_CASE_METHOD(ShellWithText, "Ctrl-C saves the last finished pass, and replaces nothing", "[cli]") {
  const std::string fit = "fit @lines.txt --topics 3 --plain-em --passes ";
  const int signal = GENERATE(SIGINT, SIGTERM);
  const Outcome first = interrupt(fit + "50 --out @cut", "pass 3:", signal);
  CHECK(first.status == 128 + signal);
  CHECK_THAT(first.log, says(" s left\r") && says("after pass 3"));
  CHECK_THAT(succeed(fit + "3 --out @three").log, !says("\r") && !says("left"));
  CHECK(load_model(path("cut")).phi() == load_model(path("three")).phi());

  for (const std::string name : {"cut.interrupted", "cut.interrupted-2"}) {
    CHECK_THAT(interrupt(fit + "50 --out @cut", "pass 1:").log, says(name + ", and left"));
    CHECK(load_model(path(name)).report().passes.size() == 1);
  }
  CHECK(load_model(path("cut")).phi() == load_model(path("three")).phi());
}

TEST_CASE_METHOD(ShellWithText, "Ctrl-C among several sizes saves the best so far", "[cli]") {
  const Outcome outcome = interrupt("fit @lines.txt --topics 1,3,12,20 --out @model", "trying 12");
  CHECK(outcome.status == 130);
  CHECK_THAT(outcome.log, says("best size so far") && !says("trying 20"));
  CHECK(load_model(path("model")).topics() == 3);
}

TEST_CASE_METHOD(ShellWithText, "an interrupted fit goes on from its checkpoint, unless its links have changed",
                 "[cli]") {
  const std::string flags = GENERATE(as<std::string>{}, "", " --document-graph 1 --links @links");
  const std::string fit = "fit @lines.txt --topics 3 --passes 12" + flags;
  write("links", "1 2\n");
  succeed(fit + " --out @whole");
  CHECK(interrupt(fit + " --checkpoint @progress --out @model", "pass 4:").status == 130);
  if (!flags.empty()) {
    write("links", "1 3\n");
    CHECK_THAT(run(fit + " --checkpoint @progress --out @model").log, says("other options"));
    write("links", "2 1\n");
  }
  CHECK_THAT(succeed(fit + " --checkpoint @progress --out @model").log, !says("pass 3:"));
  CHECK(read_file(path("model")) == read_file(path("whole")));
}

TEST_CASE_METHOD(ShellWithText, "no link lets an output overwrite an input or another output", "[cli]") {
  namespace fs = std::filesystem;
  fs::create_symlink("model", path("page.html"));
  check_fails("fit @lines.txt --topics 3 --out @model --report @page.html", 2, "name the same file");
  check_fails("fit @lines.txt --topics 3 --out - --report /dev/stdout", 2, "name the same file");
  fs::create_symlink("counts", path("counts.vocab"));
  check_fails("convert @lines.txt --to uci --out @counts", 2, "name the same file");

  fs::create_directory(path("folder"));
  fs::create_directory(path("linked"));
  fs::create_symlink("../lines.txt", path("folder/a.txt"));
  fs::create_directory_symlink("../linked", path("folder/more"));
  check_fails("fit @folder --topics 1 --out @lines.txt", 2, "overwrite an input");
  check_fails("fit @folder --topics 1 --out @linked/model", 2, "inside that folder");
  CHECK(read_file(path("lines.txt")) == themed_text());
}

TEST_CASE_METHOD(ShellWithText, "only its successor may replace a model that is read", "[cli]") {
  succeed("fit @lines.txt --topics 3 --out @model");
  const std::string fit = "fit @lines.txt " + GENERATE(as<std::string>{}, "--update", "--topics 4 --like") + " @model";
  check_fails(fit + " --out @new --report @model", 2, "overwrite an input");
  check_fails(fit + " --out @model --stop-words @model", 2, "overwrite an input");
  succeed(fit + " --out @model");
}

TEST_CASE_METHOD(ShellWithText, "the name - is standard output, which then holds nothing else", "[cli]") {
  succeed("fit @lines.txt --topics 3 --out @model");
  const Outcome piped = succeed("fit @lines.txt --topics 3 --out -");
  CHECK(piped.out == read_file(path("model")));
  CHECK_THAT(piped.log, says("хлеб"));
  succeed("transform @model @lines.txt --out @theta.tsv");
  CHECK(succeed("transform @model @lines.txt --out -").out == read_file(path("theta.tsv")));
  CHECK_THAT(succeed("convert @lines.txt --to uci --out -").log, says("the words were not written"));
  check_fails("transform - - --out -", 2, "only one input");
  check_fails("fit @lines.txt --topics 3 --out @model --checkpoint -", 2, "ordinary file");
}

TEST_CASE_METHOD(Shell, "counts whose words cannot be written replace nothing", "[cli]") {
  write("counts", "1 0:7");
  write("in.vw", "a oak\n");
  std::filesystem::create_symlink("/dev/full", path("counts.vocab"));
  if (std::filesystem::exists("/dev/full")) {
    check_fails("convert @in.vw --to uci --out @counts", 1, "No space left");
    CHECK(read_file(path("counts")) == "1 0:7");
  }
}

}  // namespace kedge::test
