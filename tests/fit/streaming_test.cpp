#include "kedge/artm/artm.hpp"
#include "kedge/fit.hpp"
#include "kedge/regularizers/document_graph.hpp"
#include "kedge/regularizers/prior.hpp"
#include "kedge/regularizers/topic_selection.hpp"
#include "support/blocks.hpp"
#include "support/files.hpp"

namespace kedge::test {
namespace {

/// Enough documents for three blocks.
const Corpus<>& three_blocks() {
  static const Corpus<> corpus = of_four_topics(70000, 5);
  return corpus;
}

/// Ten million documents, each with word 0 once and one of two others twice.
struct TenMillion {
  static void for_each_block(const auto& visit) {
    Dense counts = Dense::Zero(100000, 3);
    for (Index d = 0; d < counts.rows(); ++d) {
      counts(d, 0) = 1;
      counts(d, 1 + d % 2) = 2;
    }
    const Counts<> block(counts);
    for (int copy = 0; copy < 100; ++copy) {
      visit(block);
    }
  }
};

}  // namespace

TEST_CASE("a streamed fit gives the bits of one in memory, reads its source once and leaves no file", "[stream]") {
  const FitOptions options =
      GENERATE(FitOptions{.topics = 4}, FitOptions{.topics = 4, .passes = 2, .thetaless = true},
               FitOptions{.topics = 4, .passes = 2, .fast_passes = 1, .pruning = Pruning{}},
               FitOptions{.topics = 4, .passes = 1, .modality_weights = {{"@default_class", 0.5}}});
  InBlocks source{three_blocks(), 9000};
  const Scratch scratch;
  const DiskCorpus corpus(source, {.folder = scratch.path("")});
  REQUIRE(detail::Collection(corpus).blocks().size() == 3);
  const Model<> streamed = fit(corpus, options, [&](const PassReport&) { CHECK(scratch.files() == 0); });
  const Model<> in_memory = fit(three_blocks(), options);
  CHECK(streamed.phi() == in_memory.phi());
  CHECK(streamed.report() == in_memory.report());
  CHECK(streamed.vocabulary() == in_memory.vocabulary());
  CHECK(source.readings == 1);
}

TEST_CASE("the stages stream too, and what needs all of Theta is refused", "[stream]") {
  const DiskCorpus corpus(InBlocks{three_blocks(), 50000});
  const Matrix<> phi = random_phi(120, 4);
  CHECK(Cooccurrence(corpus) * phi == Cooccurrence(three_blocks()) * phi);
  Artm streamed(corpus, phi, {}, TopicSelection{0.1});
  Artm in_memory(three_blocks(), phi, {}, TopicSelection{0.1});
  streamed.run(3);
  in_memory.run(3);
  CHECK(streamed.theta() == in_memory.theta());
  CHECK_THROWS_WITH(streamed.regularization(), says("all of Theta"));
  CHECK_THROWS_WITH(fit(corpus, {.topics = 4, .diagnose = true}), says("all of Theta"));
  CHECK_THROWS_WITH(fit(corpus, {.topics = 4}, DocumentGraph{1, Graph(Dense::Ones(2, 2))}),
                    says("links documents cannot go with streamed"));
}

TEST_CASE("online training and a learned prior stream", "[stream]") {
  const Corpus<> corpus = of_four_topics(900, 30);
  const FitOptions options =
      GENERATE(FitOptions{.topics = 4, .batch_size = 100}, FitOptions{.topics = 4, .learn_prior = true});
  const Model<> model = fit(corpus, options);
  CHECK(fit(InBlocks{corpus}, options).phi() == model.phi());
  CHECK(update(model, InBlocks{corpus}).phi() == update(model, corpus).phi());
}

TEST_CASE("a word in ten million documents is summed accurately", "[stream]") {
  const detail::Collection<float> corpus{DiskCorpus(TenMillion{})};
  const detail::PaddedMatrix<float> rows(Matrix<float>::Constant(corpus.most_documents(), 1, 0.1F));
  detail::PaddedMatrix<float> out(Matrix<float>::Ones(3, 1));
  detail::WordSums<float> sums(detail::resolve(Execution{}), corpus, out);
  corpus.for_each_block(
      [&](const detail::Block<float>& block) { sums.add(block, rows, block.counts().values().data()); });
  sums.finish();
  CHECK(corpus.census().documents == 10'000'000);
  CHECK(distance(out.unpadded() / 1e6F, Dense::Ones(3, 1)) < 1e-5);
}

TEST_CASE("transform takes blocks as they come", "[stream]") {
  const Corpus<> corpus = of_four_topics(250, 10);
  const Model<> model(four_topics(), corpus.vocabulary());
  Matrix<> all(250, 4);
  Index rows = 0;
  model.transform(InBlocks{corpus}, [&](const Corpus<>& block, const Matrix<>& theta) {
    all.middleRows(rows, block.documents()) = theta;
    rows += block.documents();
  });
  CHECK(rows == 250);
  CHECK(all == model.transform(corpus));
}

TEST_CASE("blocks are joined by spelling, and keep their documents' names", "[stream]") {
  struct Source {
    std::vector<Corpus<>> blocks;
    void for_each_block(const std::function<void(const Corpus<>&)>& visit) const {
      std::ranges::for_each(blocks, visit);
    }
  };
  const Corpus<> first(Dense{{1, 2}}, Vocabulary({"a", "b"}), {.names = {"one"}});
  const Corpus<> second(Dense{{3, 4, 5}}, Vocabulary({"c", "a", "a"}, {"", "", "tag"}));
  const auto disk = [](std::vector<Corpus<>> blocks, const OnDisk& place = {}) {
    const Source source{std::move(blocks)};
    return DiskCorpus<>(source, place);
  };
  const Corpus<> joined = disk({first, Corpus<>(), second}).load();
  CHECK(distance(joined.to_sparse().toDense(), Dense{{1, 2, 0, 0}, {4, 0, 3, 5}}) == 0);
  CHECK(joined.vocabulary() == Vocabulary({"a", "b", "c", "a"}, {"", "", "", "tag"}));
  CHECK(joined.info().names == std::vector<std::string>{"one", ""});

  const DiskCorpus<> share = disk({first, second}, {.share = 1, .shares = 2});
  CHECK(share.tokens() == 12);
  CHECK(filter_words(share, {.min_documents = 2}).old_ids == std::vector<Index>{0, 3});
  CHECK(disk({Corpus<>(Dense::Ones(1, 2)), Corpus<>(Dense::Ones(1, 5))}).words() == 5);
  CHECK_THROWS_WITH(disk({first, Corpus<>(Dense::Ones(1, 2))}), says("some blocks have a vocabulary"));
  CHECK_THROWS_WITH(disk({first}, {.folder = "/no/such/folder"}), says("scratch file in /no/such/folder"));
  CHECK_THROWS_WITH(fit(disk({}), {.topics = 2}), says("no tokens"));
}

TEST_CASE("a killed fit resumes to the same bits", "[stream]") {
  const Corpus<> corpus = of_four_topics(600, 30);
  FitOptions options = GENERATE(FitOptions{.topics = 4}, FitOptions{.topics = 4, .passes = 7, .batch_size = 100},
                                FitOptions{.topics = 4, .learn_prior = true, .pruning = Pruning{}},
                                FitOptions{.topics = 5, .guides = {{.background = true}, {.seeds = {"w1"}}}});
  const Model<> whole = fit(corpus, options);
  const auto passes = static_cast<int>(whole.report().passes.size());
  for (int kill = 1; kill <= passes; ++kill) {
    const Scratch scratch;
    options.checkpoint = {.path = scratch.path("progress"), .every = 1 + kill % 2};
    CHECK_THROWS_WITH(fit(corpus, options, KillAfter{kill}), says("killed"));
    int redone = 0;
    const Model<> resumed =
        fit(InBlocks{corpus}, options, [&](const PassReport& pass) { redone += pass.pass <= kill ? 1 : 0; });
    CHECK(resumed.phi() == whole.phi());
    CHECK(resumed.report() == whole.report());
    CHECK(resumed.inference() == whole.inference());
    CHECK(redone <= options.checkpoint.every + (options.pruning ? 1 : 0));
    CHECK(scratch.files() == 1);
  }
}

TEST_CASE("a checkpoint of another fit, a damaged one and any other file are refused and kept", "[stream]") {
  const Corpus<> corpus = of_four_topics(100, 30);
  Scratch scratch;
  const Checkpoint checkpoint{scratch.path("progress")};
  CHECK_THROWS(fit(corpus, {.topics = 4, .checkpoint = checkpoint}, KillAfter{2}));
  CHECK_THROWS_WITH(fit(corpus, {.topics = 4, .seed = 2, .checkpoint = checkpoint}), says("other options"));
  CHECK_THROWS_WITH(fit(corpus, {.topics = 4, .checkpoint = checkpoint}, SparsePhi{1}), says("other options"));
  CHECK_THROWS_WITH(fit(of_four_topics(101, 30), {.topics = 4, .checkpoint = checkpoint}), says("other documents"));
  const std::string good = read_file(checkpoint.path);
  for (std::size_t at = 20; at < good.size(); at += good.size() / 40) {
    std::string bad = good;
    bad[at] = static_cast<char>(bad[at] ^ 1);
    scratch.write("progress", at % 2 == 0 ? bad : good.substr(0, at));
    CHECK_THROWS_WITH(fit(corpus, {.topics = 4, .checkpoint = checkpoint}), says("damaged"));
  }
  scratch.write("progress", "my thesis");
  CHECK_THROWS_WITH(fit(corpus, {.topics = 4, .checkpoint = checkpoint}), says("not a checkpoint"));
  CHECK(read_file(checkpoint.path) == "my thesis");
}

}  // namespace kedge::test
