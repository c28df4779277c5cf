// Fails the n-th allocation, read or write of a command, for each n. Every run must give the right files, or an error
// that leaves the old ones. Each run is a process of its own, so that ICU starts afresh and a crash is seen.

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <map>

#include "commands.hpp"
#include "faults/injection.hpp"
#include "support/files.hpp"

namespace kedge::test {
namespace {

using Command = void (*)(const cli::Arguments&, cli::Console);
using FileBytes = std::map<std::string, std::string>;

class FaultyRuns {
 public:
  FaultyRuns() {
    std::filesystem::create_directory(inputs_.path("rescued"));
    std::filesystem::create_directory(inputs_.path("folder"));
    arguments.execution.threads = 1;
    arguments.quiet = true;
  }
  ~FaultyRuns() { munmap(calls_, sizeof(long)); }
  FaultyRuns(const FaultyRuns&) = delete;
  FaultyRuns& operator=(const FaultyRuns&) = delete;

  std::string input(const std::string& name, const std::string& bytes) { return inputs_.write(name, bytes); }
  [[nodiscard]] std::string output(const std::string& name) const { return outputs_.path(name); }

  /// Runs the command with no fault, and makes its output an input.
  std::string prepare(Command command, const std::string& name) {
    arguments.out = inputs_.path(name);
    REQUIRE(run(command, {}) == 0);
    return arguments.out;
  }

  void check_every_fault(Command command) {
    REQUIRE(run(command, {}) == 0);
    const FileBytes right = files();
    FileBytes old = right;
    // An output replaces only a file of its own kind.
    for (auto& [name, bytes] : old) {
      bytes += std::string_view(name).ends_with(".gz") ? bytes : "\n";
    }
    for (const Call call : {Call::allocation, Call::read, Call::write}) {
      restore(old);
      run(command, {call});
      const long calls = *calls_;
      REQUIRE(calls > 0);
      for (long number = 1; number <= calls; ++number) {
        check_fault(command, {call, number, false}, old, right);
        // Putting a set's first file back takes a rename too, and ICU alone hangs in most runs without memory.
        if ((call != Call::write || right.size() == 1) && !leaves_icu_alone) {
          check_fault(command, {call, number, true}, old, right);
        }
      }
    }
  }

  cli::Arguments arguments;
  /// As in a program of the user's own. ICU may then crash or hang, but no result may be wrong.
  bool leaves_icu_alone = false;

 private:
  void check_fault(Command command, const Fault& fault, const FileBytes& old, const FileBytes& right) {
    restore(old);
    const int status = run(command, fault);
    const FileBytes found = files();
    const std::string log = read_file(inputs_.path("log"));
    CAPTURE(fault.call, fault.number, fault.is_lasting, status, log);
    const bool is_explained = log.find("memory") != std::string::npos || log.find("cannot") != std::string::npos;
    REQUIRE((status == 0 || (status == cli::bad_data && is_explained) || (status < 0 && leaves_icu_alone)));
    REQUIRE((found == right || (status != 0 && found == old)));
  }

  /// The exit status, or -1 after a crash.
  int run(Command command, const Fault& fault) {
    *calls_ = 0;
    const pid_t child = fork();
    if (child == 0) {
      run_here(command, fault);
    }
    int status = 0;
    waitpid(child, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  [[noreturn]] void run_here(Command command, const Fault& fault) {
    // NOLINTBEGIN(concurrency-mt-unsafe): there is one thread
    setenv("TMPDIR", inputs_.path("rescued").c_str(), 1);
    // NOLINTEND(concurrency-mt-unsafe)
    if (chdir(inputs_.path("rescued").c_str()) != 0 || std::freopen("../log", "w", stderr) == nullptr) {
      std::abort();
    }
    static_cast<void>(std::setvbuf(stderr, nullptr, _IONBF, 0));
    for (const int crash : {SIGSEGV, SIGABRT}) {
      static_cast<void>(std::signal(crash, SIG_DFL));
    }
    std::ostream unheard(nullptr);
    const cli::Console console{unheard, std::cerr};
    cli::handle_fatal_errors();
    if (!leaves_icu_alone) {
      cli::handle_icu_memory();
    }
    alarm(leaves_icu_alone && fault.number > 0 ? 1 : 60);
    inject(fault, calls_);
    try {
      command(arguments, console);
    } catch (...) {
      cli::report_present_exception(console);
      _exit(cli::bad_data);
    }
    _exit(0);
  }

  [[nodiscard]] FileBytes files() const {
    FileBytes found;
    for (const auto& entry : std::filesystem::directory_iterator(outputs_.path(""))) {
      found[entry.path().filename()] = read_file(entry.path());
    }
    return found;
  }

  void restore(const FileBytes& old) {
    for (const auto& [name, bytes] : old) {
      std::filesystem::remove(outputs_.path(name));
      outputs_.write(name, bytes);
    }
  }

  Scratch inputs_;
  Scratch outputs_;
  long* calls_ =
      static_cast<long*>(mmap(nullptr, sizeof(long), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
};

/// Long enough for ICU's strings to need the heap, and with a script that needs its dictionary.
const std::string faulty_text =
    "The Ship's ROPE and the tide, the cafe\u0301 by the Stra\u00dfe: " + std::string(1100, 'x') + " 我们喜欢学习中文";

const std::string two_subjects =
    "a |text oak:3 elm:2 ash |tag tree\nb |text tram:2 bus:3 |tag city\nc |text oak elm:4 |tag tree\n"
    "d |text tram:4 bus ash |tag city\ne |text oak:2 elm bus\nf |text tram bus:2 ash:2\n";

}  // namespace

TEST_CASE_METHOD(FaultyRuns, "no fault makes a reader of counts lose any", "[faults]") {
  const auto [name, bytes] = GENERATE(table<std::string, std::string>({
      {"a.uci", "2 3 3\n2 1 1.5\n1 2 2\n1 3 1\n"},
      {"a.ldac", "2 0:1 2:2\n1 1:3\n"},
      {"a.mm", "%%MatrixMarket matrix coordinate real general\n2 3 2\n1 3 1\n2 1 2\n"},
      {"a.svmlight", "first 0:1 2:2\nsecond 1:3\n"},
  }));
  arguments.corpus.path = input(name, bytes);
  arguments.corpus.vocabulary = input("words", "oak\nelm\nthe-longest-of-the-three-words\n");
  arguments.to = "svmlight";
  arguments.out = output("counts.gz");
  check_every_fault(cli::convert_command);
}

TEST_CASE_METHOD(FaultyRuns, "no fault makes a packed file lose its end", "[faults]") {
  arguments.corpus.path = input("a.vw", two_subjects);
  arguments.to = "vw";
  arguments.corpus.path = prepare(cli::convert_command, "a.vw.gz");
  arguments.out = output("counts");
  check_every_fault(cli::convert_command);
}

TEST_CASE_METHOD(FaultyRuns, "no fault makes a reader of text lose or change a word", "[faults]") {
  const auto [name, bytes] = GENERATE(table<std::string, std::string>({
      {"a.txt", faulty_text + "\nlast line\n"},
      {"a.mallet", "one label " + faulty_text + "\ntwo label last line\n"},
      {"a.tsv", "id\ttext\n1\t\"the first of two\n\nlines in one cell\"\n2\tlast line\n"},
      {"folder/a.txt", "rope and tide"},
  }));
  arguments.corpus.text.stop_words = {input(".stop", "the, and\n")};
  arguments.corpus.path = input(name, bytes);
  arguments.corpus.path.erase(arguments.corpus.path.size() - (name.starts_with("folder") ? 6 : 0));
  leaves_icu_alone = name == "a.mallet";
  arguments.corpus.table.text.assign(name == "a.tsv" ? 1 : 0, "text");
  arguments.to = "vw";
  arguments.out = output("counts");
  check_every_fault(cli::convert_command);
}

TEST_CASE_METHOD(FaultyRuns, "no fault makes a fit save a wrong model", "[faults]") {
  arguments.corpus.path = input("a.vw", two_subjects);
  arguments.fit.topics = {2};
  arguments.fit.passes = 3;
  arguments.out = output("model");
  SECTION("in memory, leaving tokens out") { arguments.fit.guides.file = input("guides", "woods: oak\n"); }
  SECTION("streamed, with regularizers and pruning") {
    arguments.stream = true;
    arguments.fit.passes = 1;
    arguments.fit.decorrelation = {"0.01,relative,topics=0+1"};
    arguments.fit.sparse_theta = {"0.01,topics=0"};
    arguments.fit.prune = "limited";
  }
  check_every_fault(cli::fit_command);
}

TEST_CASE_METHOD(FaultyRuns, "no fault makes a loaded model give wrong results", "[faults]") {
  arguments.corpus.path = input("a.vw", two_subjects);
  arguments.fit.topics = {2};
  arguments.fit.passes = 1;
  const std::string model = prepare(cli::fit_command, "model");
  arguments.out = output("out.tsv");
  SECTION("transform") {
    arguments.model = model;
    check_every_fault(cli::transform_command);
  }
  SECTION("update") {
    arguments.corpus.path = input("b.vw", "a |text oak elm\nb |text tram |tag city\n");
    arguments.fit.update = model;
    arguments.out = output("model");
    check_every_fault(cli::fit_command);
  }
}

}  // namespace kedge::test
