#include "cli/shell.hpp"
#include "kedge/kedge.hpp"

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

TEST_CASE_METHOD(Workspace, "the flags for other starts and trainers reach the library", "[cli]") {
  CHECK(fitted("--recovery original --rectify dense --learn-prior").phi() ==
        fit(counts, {.topics = 3,
                     .recovery = RecoveryMethod::original,
                     .rectification = Rectification::dense,
                     .learn_prior = true})
            .phi());
  CHECK(
      fitted("--rectify low-rank --thetaless --batch-size 50").phi() ==
      fit(counts, {.topics = 3, .rectification = Rectification::low_rank, .thetaless = true, .batch_size = 50}).phi());
  CHECK(fitted("--loss-power 2 --online").phi() ==
        fit(counts, {.topics = 3, .batch_size = 1000}, LogPowerLoss{2}).phi());
  CHECK(fitted("--prune percentile --prune-cost 2 --prune-passes 3 --prune-words").phi() ==
        fit(counts, {.topics = 3, .pruning = Pruning{PruningCost::obd, 2, 0.5, 20, false, 3}}).phi());
  CHECK(fitted("--prune naive").phi() ==
        fit(counts, {.topics = 3, .pruning = Pruning{.cost = PruningCost::count}}).phi());
  CHECK_THAT(succeed("fit @docword.txt --topics 3 --out @model --diagnostics --quiet").log, says("pass 2: L + R -"));
}

TEST_CASE_METHOD(Workspace, "the flags for regularizers and adaptors reach the library", "[cli]") {
  CHECK(fitted("--m-step unbiased --decorrelation 0.01,relative,from=2,full=4,topics=0+2").phi() ==
        fit(counts, {.topics = 3, .m_step = MStep::unbiased},
            Scheduled(Relative(OnTopics(Decorrelation{1}, {0, 2}), {.tau = 0.01}), ramp(2, 4)))
            .phi());
  write("links", "1 2\r\n2 1 0.5\r\n7 200 3");
  Eigen::SparseMatrix<double> links(200, 200);
  links.insert(0, 1) = 1;
  links.insert(1, 0) = 1;
  links.insert(6, 199) = 3;
  links.insert(199, 6) = 3;
  CHECK(fitted("--coherence 50 --document-graph 10 --links @links").phi() ==
        fit(counts, {.topics = 3}, Coherence{50, word_graph(counts)}, DocumentGraph{10, Graph(links)}).phi());
  CHECK_THAT(succeed("fit @docword.txt --topics 9 --out @model --select-topics 0.5 --passes 100").log,
             says("6 of the 9 topics, so they were dropped"));
  CHECK(load_model(path("model")).topics() == 3);

  const std::string fit = "fit @docword.txt --topics 3 --out @model ";
  check_fails(fit + "--sparse-phi 0,5", 2, "--sparse-phi: after a comma expected");
  check_fails(fit + "--sparse-theta 1,relative", 2, "got 'relative'");
  check_fails(fit + "--sparse-phi 1,topics=1-3", 2, "from 1 to 2, got '3'");
  check_fails(fit + "--document-graph 1", 2, "--links");
  check_fails(fit + "--document-graph 1 --links @links --online", 2, "all of Theta");
  check_fails(fit + "--prune limited --thetaless", 2, "thetaless");
}

TEST_CASE_METHOD(Workspace, "anchors can be shown, edited and given back", "[cli]") {
  const Model<> first = fitted();
  write("anchors", succeed("topics @model --anchors").out);
  CHECK(fitted("--anchors @anchors").phi() == first.phi());
  write("anchors", "word2\n\nword1  #7\n");
  const std::vector<Anchor> anchors = fitted("--anchors @anchors").report().anchors;
  CHECK(std::ranges::equal(std::span(anchors).first(2), std::vector<Anchor>{2, {1, 7}}));
  write("anchors", "word2\nzebra\n");
  check_fails("fit @docword.txt --vocab @vocab.txt --topics 3 --out @model --anchors @anchors", 1,
              "anchors:2: the anchor word 'zebra'");
}

TEST_CASE_METHOD(Workspace, "an update goes on from a model, with its inference", "[cli]") {
  const Model<> first = fitted(GENERATE(as<std::string>{}, "--sparse-theta 0.25", "--thetaless", "--prune limited"));
  succeed("fit @docword.txt --update @model --out @model");
  const Model<> second = load_model(path("model"));
  CHECK(second.inference() == first.inference());
  CHECK(second.vocabulary() == first.vocabulary());
  CHECK(second.report().documents == 400);
  CHECK(second.report().passes.size() == first.report().passes.size() + 1);
  CHECK(second.phi() != first.phi());
  CHECK(sparsity(second.phi()) >= sparsity(first.phi()));
  CHECK(match_topics(second.phi(), first.phi()).mean_error < 0.1);
}

TEST_CASE_METHOD(Workspace, "kedge score gives the library's scores of each topic", "[cli]") {
  const Model<> other = fitted("--init random");
  std::filesystem::rename(path("model"), path("other"));
  const Model<> model = fitted(GENERATE(as<std::string>{}, "--sparse-phi 1 --sparse-theta 1", "--prune limited"));
  const Matrix<> theta = model.transform(counts);
  const auto score = json("score @model @docword.txt --uniqueness --topic-matrix --top-documents 2 --restarts @other");
  CHECK(score["umass"] == umass(model, counts).mean);
  CHECK(score["purity"] == topic_kernels(model, topic_shares(theta, counts)).purity.mean);
  CHECK(score["unique"] == true);
  CHECK(score["instability"] == instability(std::vector{model, other}).mean);
  CHECK(score["topics"][1]["top_documents"][0] == top_documents(theta, 1)[0] + 1);
  CHECK(score["topics"][1]["topic_matrix"][2] == topic_cooccurrence(Cooccurrence(counts), model.phi())(1, 2));
  CHECK_THAT(succeed("score @model @docword.txt").out, says("kernel_size"));
  write("docword.short", "1\n40\n1\n1 1 1\n");
  CHECK(json("score @model @docword.short")["perplexity"].is_null());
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
  check_fails(fit + "--topics 3 --passes 2 --fast-passes 2", 2, "fewer fast passes");
  check_fails("fit @docword.txt --topics 3 --out @docword.txt", 2, "overwrite an input");
  write("counts.bin", "1\n1\n0\n");
  check_fails("info @counts.bin", 2, "--format");
  check_fails("export @model --phi @phi.xlsx", 2, ".npy or .tsv");

  check_fails("fit @absent --topics 3 --out @absent/model", 1, "cannot write");
  check_fails("info @docword.absent", 1, "No such file");
  check_fails("fit @counts.bin --format uci --topics 3 --out @model", 1, "no tokens");
  check_fails(fit + "--topics 100000 --max-memory 0.01", 1, "memory limit");
  check_fails("topics @docword.txt", 1, "not a kedge model");
  CHECK(files() == 3);
}

TEST_CASE_METHOD(Shell, "help is short and starts with examples, and the rest is in --help-all", "[cli]") {
  const std::string command = GENERATE("fit", "info", "topics", "edit", "effects", "export", "transform", "predict",
                                       "segments", "score", "report", "convert");
  const std::string help = succeed(command + " --help").out;
  CHECK(std::ranges::count(help, '\n') <= 60);
  CHECK(help.find("Examples:\n  kedge " + command) < help.find("Usage"));
  CHECK_THAT(succeed("fit --help").out, says("--stop-words mine.txt") && !says("--sparse-phi"));
  CHECK_THAT(succeed("fit --help-all").out, says("--sparse-phi") && says("--topics"));
}

TEST_CASE_METHOD(Shell, "a mistyped flag or command gets a suggestion", "[cli]") {
  check_fails("fit x.txt --topcis 3 --out m", 2, "no flag '--topcis'; did you mean --topics?");
  check_fails("fit x.txt --topics 3 --ot=m", 2, "did you mean --out?");
  check_fails("fit x.txt --topics 3 --out m --stopwords a", 2, "did you mean --stop-words?");
  check_fails("fit x.txt --topics 3 --out m --decorr 1", 2, "did you mean --decorrelation?");
  check_fails("info x.txt --zzzzzzzz", 2, "no flag '--zzzzzzzz' (see");
  check_fails("tranform m x.txt --out t.tsv", 2, "no command 'tranform'; did you mean transform?");
}

}  // namespace kedge::test
