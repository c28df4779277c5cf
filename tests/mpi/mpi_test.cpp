// Every rank runs every test. Ranks sum in another order than one process does, so results agree to float rounding.

#include "kedge/mpi/mpi.hpp"

#include "kedge/artm/plan/defaults.hpp"
#include "kedge/fit/checkpoint_file.hpp"
#include "kedge/kedge.hpp"
#include "support/blocks.hpp"
#include "support/files.hpp"

namespace kedge::test {
namespace {

/// Lasts as long as the program, whose main is Catch2's.
struct MpiSession {
  MpiSession() {
    int granted = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &granted);
  }
  ~MpiSession() { MPI_Finalize(); }
} const mpi_session;

detail::Ranks world() { return detail::Collectives(MPI_COMM_WORLD).ranks(); }

Corpus<> own_share(const Corpus<>& all) {
  const Index size = all.documents();
  return select_documents(
      all, detail::ids_in({size * world().rank / world().size, size * (world().rank + 1) / world().size}));
}

void check_agree(const Model<>& shared, const Model<>& alone) {
  CHECK(distance(shared.phi(), alone.phi()) <= (world().size == 1 ? 0 : 2e-5));
  CHECK(shared.report().anchors == alone.report().anchors);
  CHECK(shared.report().documents == alone.report().documents);
  CHECK(shared.report().passes.size() == alone.report().passes.size());
  CHECK_THAT(shared.report().passes.back().perplexity, WithinRel(alone.report().passes.back().perplexity, 1e-5));
  const std::string bits(detail::bytes_of(std::span(shared.phi().data(), detail::to_size(shared.phi().size()))));
  CHECK(world().gather(bits).front() == bits);
}

/// Favours topic 0 in even documents, so it shows whether they are numbered across ranks.
struct EvenDocuments {
  static void add_theta_term(ThetaRow<>& row) { row.term[0] += row.document % 2 == 0 ? 5.0F : 0.0F; }
};

}  // namespace

TEST_CASE("ranks agree with one process, in memory and streamed", "[mpi]") {
  const Corpus<> all = of_four_topics(601, 40);
  const FitOptions options =
      GENERATE(FitOptions{.topics = 4}, FitOptions{.topics = 4, .passes = 5, .start = Start::random},
               FitOptions{.topics = 4, .recovery = RecoveryMethod::kl, .fast_passes = 1},
               FitOptions{.topics = 4, .passes = 4, .thetaless = true},
               FitOptions{.topics = 4, .passes = 9, .one_topic = true}, FitOptions{.topics = 4, .pruning = Pruning{}},
               FitOptions{.topics = 4, .tolerance = 0.5}, FitOptions{.topics = 4, .passes = 4, .upper_levels = {2}},
               FitOptions{.topics = 4, .passes = 3, .dealt_batches = 7},
               FitOptions{.topics = 5, .guides = {{.seeds = {"w2"}}, {.background = true}}});
  const Model<> shared = mpi::fit(MPI_COMM_WORLD, own_share(all), options, Decorrelation{10});
  check_agree(shared, fit(all, options, Decorrelation{10}));
  CHECK(mpi::fit(MPI_COMM_WORLD, InBlocks{own_share(all)}, options, Decorrelation{10}).phi() == shared.phi());
}

TEST_CASE("ranks agree with one process on covariates, though each has only some of their levels", "[mpi]") {
  std::vector<std::string> desks;
  std::vector<std::string> pages;
  for (int d = 0; d < 601; ++d) {
    desks.push_back(detail::concat("desk ", d / 150 % 4));
    pages.push_back(std::to_string(d / 3));
  }
  const Corpus<> all = with_metadata(of_four_topics(601, 20), {{"desk", desks}, {"pages", pages}});
  const FitOptions options{.topics = 4, .passes = 6, .covariates = {"desk", "pages"}};
  const Model<> shared = mpi::fit(MPI_COMM_WORLD, own_share(all), options);
  const Model<> alone = fit(all, options);
  check_agree(shared, alone);
  CHECK(shared.inference().covariates.columns == alone.inference().covariates.columns);
  CHECK(distance(shared.inference().covariates.coefficients, alone.inference().covariates.coefficients) < 1e-4);
  CHECK(mpi::fit(MPI_COMM_WORLD, InBlocks{own_share(all)}, options).inference() == shared.inference());
}

TEST_CASE("regularizers of Theta see documents' numbers and totals across ranks", "[mpi]") {
  const Corpus<> all = of_four_topics(601, 40);
  check_agree(
      mpi::fit(MPI_COMM_WORLD, own_share(all), {.topics = 4, .passes = 4}, EvenDocuments{}, TopicSelection{0.1}),
      fit(all, {.topics = 4, .passes = 4}, EvenDocuments{}, TopicSelection{0.1}));
}

TEST_CASE("ranks agree with one process on transactions and token functors", "[mpi]") {
  std::vector<std::vector<Transaction>> documents(90);
  detail::Random random(1);
  for (Index d = 0; d < std::ssize(documents); ++d) {
    for (int i = 0; i < 8; ++i) {
      detail::at(documents, d).push_back({{d % 3 * 5 + random.below(5), d % 3 * 5 + random.below(5)}});
    }
  }
  const Corpus<> all(counts_of_transactions(documents, 15));
  const FitOptions options{.topics = 3, .passes = 4};
  check_agree(mpi::fit(MPI_COMM_WORLD, own_share(all), options, MovingSum{1}), fit(all, options, MovingSum{1}));
}

TEST_CASE("ranks find anchors within groups that span them", "[mpi]") {
  const Corpus<> all = of_four_topics(301, 20);
  const Model<> shared = mpi::fit(MPI_COMM_WORLD, own_share(all), {.topics = 257, .passes = 0});
  CHECK(shared.report().anchor_groups == fit(all, {.topics = 257, .passes = 0}).report().anchor_groups);
  CHECK(has_distributions_in_columns(shared.phi()));
  const std::string bits(detail::bytes_of(std::span(shared.phi().data(), detail::to_size(shared.phi().size()))));
  CHECK(world().gather(bits).front() == bits);
}

TEST_CASE("ranks whose processors have other caches get the same bits", "[mpi]") {
  const auto counts = sample_corpus(plant_topics({.words = 1000, .topics = 200}), {.documents = 1500}).counts;
  const std::array<Index, 3> real{Eigen::l1CacheSize(), Eigen::l2CacheSize(), Eigen::l3CacheSize()};
  const Index own = Index{16384} << (2 * world().rank);
  Eigen::setCpuCacheSizes(own, 8 * own, 64 * own);
  const Model<> model = mpi::fit(MPI_COMM_WORLD, own_share(Corpus<>(counts)), {.topics = 200, .passes = 0});
  CHECK(Eigen::l1CacheSize() == own);
  Eigen::setCpuCacheSizes(real[0], real[1], real[2]);
  const std::string bits(detail::bytes_of(std::span(model.phi().data(), detail::to_size(model.phi().size()))));
  CHECK(std::ranges::count(world().gather(bits), bits) == world().size);
}

TEST_CASE("shares may be empty, or have their own vocabularies", "[mpi]") {
  const Corpus<> all = of_four_topics(300, 30);
  const bool is_last = world().rank == world().size - 1;
  CHECK(mpi::fit(MPI_COMM_WORLD, is_last ? all : Corpus<>(), {.topics = 4}).phi() == fit(all, {.topics = 4}).phi());

  const Model<> joined = mpi::fit(MPI_COMM_WORLD, filter_words(own_share(all), {}).corpus, {.topics = 1});
  const Corpus<> used = filter_words(all, {}).corpus;
  const Model<> alone = fit(used, {.topics = 1});
  REQUIRE(joined.words() == used.words());
  const std::vector<Index> rows = detail::match_words(used.vocabulary(), joined.vocabulary());
  CHECK(distance(joined.phi()(rows, 0), alone.phi()) < 1e-6);
}

TEST_CASE("a failure on one rank ends all with its message", "[mpi]") {
  const Corpus<> share = own_share(of_four_topics(300, 30));
  const bool is_last = world().rank == world().size - 1;
  CHECK_THROWS_WITH(mpi::fit(MPI_COMM_WORLD, Dense::Constant(2, 3, is_last ? -1 : 1), {.topics = 2}), says("is -1"));
  CHECK_THROWS_WITH(mpi::fit(MPI_COMM_WORLD, share, {.topics = 4}, KillAfter{is_last ? 2 : 0}), says("killed"));
  const auto read_and_fit = [&] {
    detail::require(!is_last, "no such file");
    return mpi::fit(MPI_COMM_WORLD, share, {.topics = 4});
  };
  CHECK_THROWS_WITH(mpi::together(MPI_COMM_WORLD, read_and_fit), says("no such file"));
  const auto stop_on_last = [&](const PassReport&) { return is_last ? Stop : Continue; };
  CHECK(mpi::fit(MPI_COMM_WORLD, share, {.topics = 4}, stop_on_last).report().passes.size() == 2);
  if (world().size > 1) {
    CHECK_THROWS_WITH(mpi::fit(MPI_COMM_WORLD, share, {.topics = is_last ? 3 : 4}),
                      says("differ from those of rank 0"));
    CHECK_THROWS_WITH(mpi::fit(MPI_COMM_WORLD, share, {.topics = 4, .batch_size = 10}),
                      says("cannot go with `batch_size`"));
    CHECK_THROWS_WITH(mpi::fit(MPI_COMM_WORLD, share, {.topics = 4}, DocumentGraph{1, Graph(Dense::Ones(2, 2))}),
                      says("links documents cannot go with"));
    CHECK_THROWS_WITH(mpi::together(MPI_COMM_WORLD, [&] { static_cast<void>(is_last && world().any(true)); }),
                      says("out of step"));
  }
}

TEST_CASE("ranks resume from the last checkpoint that all of them have", "[mpi]") {
  const Corpus<> share = own_share(of_four_topics(300, 30));
  const Scratch scratch;
  const Model<> whole = mpi::fit(MPI_COMM_WORLD, share, {.topics = 4, .passes = 8});
  const FitOptions options{.topics = 4, .passes = 8, .checkpoint = {scratch.path("progress")}};
  CHECK_THROWS(mpi::fit(MPI_COMM_WORLD, share, options, KillAfter{5}));
  if (world().rank == 1) {
    std::filesystem::remove(detail::CheckpointFile::paths_of(options.checkpoint.path, world())[0]);
  }
  int passes = 0;
  CHECK(mpi::fit(MPI_COMM_WORLD, share, options, [&](const PassReport&) { ++passes; }).phi() == whole.phi());
  CHECK(passes == (world().size == 1 ? 4 : 5));
}

}  // namespace kedge::test
