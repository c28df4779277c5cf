#include "cli/shell.hpp"
#include "kedge/corpus/synthetic.hpp"
#include "kedge/fit.hpp"
#include "kedge/io/model_file.hpp"
#include "kedge/regularizers/decorrelation.hpp"
#include "kedge/scores/coherence.hpp"
#include "kedge/scores/perplexity.hpp"

namespace kedge::test {
namespace {

/// A shell with a synthetic corpus in it.
struct Workspace : Shell {
  Workspace() {
    std::string docword = detail::concat("200\n40\n", counts.nonzeros(), '\n');
    for (Index d = 0; d < counts.documents(); ++d) {
      const Document<> document = counts.document(d);
      for (std::size_t i = 0; i < document.words.size(); ++i) {
        docword += detail::concat(d + 1, ' ', document.words[i] + 1, ' ', document.counts[i], '\n');
      }
    }
    write("docword.txt", docword);
    std::string words = "\x1b[2Jclear\n";
    for (int w = 1; w < 40; ++w) {
      words += detail::concat("word", w, '\n');
    }
    write("vocab.txt", words);
  }

  [[nodiscard]] Model<> fitted(const std::string& flags = "") const {
    succeed("fit @docword.txt --vocab @vocab.txt --topics 3 --out @model " + flags);
    return load_model(path("model"));
  }

  Counts<> counts =
      sample_corpus(plant_topics({.words = 40, .topics = 3, .anchor_probability = 0.2}), {.documents = 200}).counts;
};

}  // namespace

TEST_CASE_METHOD(Workspace, "kedge fit saves what the library fits, for each flag", "[cli]") {
  CHECK(fitted().phi() == fit(counts, {.topics = 3}).phi());
  CHECK(fitted("--init random --seed 010 --passes 4 --fast-passes 1 --threads 2 --kernels portable").phi() ==
        fit(counts, {.topics = 3,
                     .passes = 4,
                     .seed = 10,
                     .start = Start::random,
                     .fast_passes = 1,
                     .execution = {.kernels = Kernels::portable}})
            .phi());
  CHECK(fitted("--recovery kl --smooth-phi 0.5 --sparse-theta 0.25").phi() ==
        fit(counts, {.topics = 3, .recovery = RecoveryMethod::kl}, SmoothPhi{.tau = 0.5}, SparseTheta{.tau = 0.25})
            .phi());
  CHECK(fitted("--sparse-phi 0.5 --smooth-theta 0 --decorrelation 100").phi() ==
        fit(counts, {.topics = 3}, SparsePhi{.tau = 0.5}, SmoothTheta{.tau = 0}, Decorrelation{.tau = 100}).phi());
}

TEST_CASE_METHOD(Workspace, "kedge fit shows topics, progress and notes in their places", "[cli]") {
  const Outcome outcome = succeed("fit @docword.txt --vocab @vocab.txt --topics 3 --out @model");
  CHECK_THAT(outcome.out, says("\\x1b[2Jclear") && !says("\x1b") && !says("pass"));
  CHECK_THAT(outcome.log, says("recovery") && says("pass 2: training perplexity"));
  CHECK(succeed("topics @model").out == outcome.out);
  CHECK(succeed("fit @docword.txt --topics 3 --out @model --quiet").log.empty());
  write("titled.txt", "word\n" + read_file(path("vocab.txt")));
  CHECK_THAT(succeed("info @docword.txt --vocab @titled.txt").log, says("41 words") && says("header says 40"));
  CHECK_THAT(succeed("fit @docword.txt --topics 50 --out @model --quiet").log,
             says("of the 50 topics started at random"));
}

TEST_CASE_METHOD(Workspace, "the other commands give the library's numbers", "[cli]") {
  const Model<> model = fitted();
  const auto info = json("info @docword.txt");
  CHECK(info["documents"] == 200);
  CHECK(info["words"] == 40);
  CHECK(info["nonzeros"] == counts.nonzeros());
  CHECK(info["tokens"].dump() == "20000");

  const auto topic = json("topics @model --top 4")["topics"][2];
  CHECK(topic["words"].size() == 4);
  CHECK(topic["words"][0]["word"] == model.top_words(2)[0].text);

  succeed("export @model --phi @phi.tsv --no-labels");
  CHECK(read_matrix(path("phi.tsv")).cast<float>() == model.phi());
  succeed("export @model --phi @phi.tsv");
  CHECK_THAT(read_file(path("phi.tsv")), says("word\ttopic_0\ttopic_1\ttopic_2\n") && says("\nword39\t"));
  succeed("export @model --phi @phi.npy");
  CHECK_THAT(read_file(path("phi.npy")), says("(40, 3)"));
  succeed("transform @model @docword.txt --out @theta.tsv --no-labels");
  CHECK(read_matrix(path("theta.tsv")).cast<float>() == model.transform(counts));

  const auto score = json("score @model @docword.txt");
  CHECK(score["perplexity"] == perplexity(model, counts).value);
  CHECK(score["coherence"] == npmi(model, counts).mean);
}

TEST_CASE_METHOD(Workspace, "bad usage exits 2 and bad data 1", "[cli]") {
  const std::string fit = "fit @docword.txt --out @model ";
  check_fails("", 2, "Usage");
  check_fails("dance", 2, "dance");
  check_fails(fit, 2, "--topics is required");
  check_fails(fit + "--topics 0", 2, "--topics: expected a whole number from 1");
  check_fails(fit + "--topics 2.5", 2, "got '2.5'");
  check_fails(fit + "--topics 3 --sparse-phi nan", 2, "--sparse-phi");
  check_fails(fit + "--topics 3 --sparse-phi 1 --smooth-phi 1", 2, "excludes");
  check_fails(fit + "--topics 3 --passes 2 --fast-passes 2", 2, "--fast-passes");
  check_fails("fit @docword.txt --topics 3 --out @docword.txt", 2, "overwrite an input");
  write("counts.bin", "1\n1\n0\n");
  check_fails("info @counts.bin", 2, "--format");
  check_fails("export @model --phi @phi.xlsx", 2, ".npy or .tsv");

  check_fails("fit @absent --topics 3 --out @absent/model", 1, "cannot write");
  check_fails("info @docword.absent", 1, "No such file");
  check_fails("fit @counts.bin --format uci --topics 3 --out @model", 1, "no tokens");
  check_fails(fit + "--topics 100000 --max-memory 0.1", 1, "memory limit");
  check_fails("topics @docword.txt", 1, "not a kedge model");
  CHECK(files() == 3);
  CHECK_THAT(succeed("fit --help").out, says("Example"));
}

}  // namespace kedge::test
