// Random combinations of options, functors and documents: which are refused, and that the others work.

#include <fstream>
#include <set>

#include "support/blocks.hpp"
#include "support/extras.hpp"
#include "support/files.hpp"

namespace kedge::test {
namespace {

using Names = std::set<std::string>;

/// What a test may ask for, and one in how many cases does.
constexpr std::array<std::pair<const char*, int>, 25> possible_names{
    {{"plain", 8},          {"leave_out", 10},   {"one_topic", 6},  {"shortlist", 6},    {"dealt", 6},
     {"online", 5},         {"update", 5},       {"fast", 8},       {"thetaless", 10},   {"obd", 10},
     {"count_pruning", 12}, {"learn_prior", 10}, {"loss", 12},      {"gradient", 6},     {"relative", 6},
     {"sparse_theta", 6},   {"selection", 8},    {"background", 6}, {"seeds", 6},        {"frozen", 6},
     {"weights", 4},        {"covariates", 4},   {"levels", 5},     {"transactions", 7}, {"functor", 9}}};

/// The pairs that must be refused. It is written apart from the library's table, so that a change to either shows.
const std::vector<std::pair<Names, Names>>& refused_pairs() {
  static const std::vector<std::pair<Names, Names>> pairs{
      {{"plain", "loss", "thetaless", "transactions", "functor"}, {"leave_out", "one_topic", "shortlist", "dealt"}},
      {{"thetaless"}, {"fast", "loss", "learn_prior", "background", "covariates", "obd", "transactions", "functor"}},
      {{"transactions", "functor"}, {"loss", "fast", "obd", "weights"}},
      {{"obd"}, {"loss"}},
      {{"one_topic"}, {"obd", "count_pruning", "learn_prior", "background", "covariates", "dealt"}},
      {{"obd", "count_pruning", "dealt"}, {"online", "update"}},
      {{"obd", "count_pruning"}, {"dealt"}},
      {{"selection"}, {"online", "update", "thetaless"}},
      {{"gradient"}, {"relative"}},
      {{"learn_prior"}, {"sparse_theta", "selection", "update"}},
      {{"update"}, {"background", "seeds", "frozen"}}};
  return pairs;
}

/// One of the names that make it refused, or none.
std::string offender_among(const Names& names) {
  // An update has batches anyway. It keeps no topic of a document, and no mixture either.
  if (names.contains("one_topic") && names.contains(names.contains("update") ? "shortlist" : "online")) {
    return "one_topic";
  }
  for (const auto& [these, those] : refused_pairs()) {
    for (const std::string& one : these) {
      for (const std::string& other : those) {
        if (names.contains(one) && names.contains(other)) {
          return names.size() % 2 == 0 ? one : other;
        }
      }
    }
  }
  return "";
}

Names drawn_names(std::uint64_t seed) {
  detail::Random random(seed);
  Names names;
  for (const auto& [name, cases] : possible_names) {
    if (random.below(cases) == 0) {
      names.insert(name);
    }
  }
  // These are values of one option.
  names.erase(names.contains("plain") ? "leave_out" : "");
  names.erase(names.contains("obd") ? "count_pruning" : "");
  return names;
}

/// Each document's tokens in a row, or in pairs as transactions.
Corpus<> in_positions(const Corpus<>& corpus, std::size_t words_a_position) {
  std::vector<std::vector<Transaction>> documents(detail::to_size(corpus.documents()));
  for (Index d = 0; d < corpus.documents(); ++d) {
    std::vector<Transaction>& positions = detail::at(documents, d);
    for (const WordId word : corpus.document(d).words) {
      if (positions.empty() || positions.back().words.size() == words_a_position) {
        positions.emplace_back();
      }
      positions.back().words.push_back(word);
    }
  }
  return Corpus<>(counts_of_transactions(documents, corpus.words()), corpus.vocabulary());
}

struct Combination {
  Combination(Names chosen, std::uint64_t seed) : names(std::move(chosen)) {
    choose_documents();
    choose_options(seed);
    choose_functors(seed);
    if (has("update")) {
      // Covariates, levels and one topic a document come from the model, unless they are refused even there.
      const bool has_covariates = has("covariates") && !has("one_topic");
      earlier = fit(Corpus<>(Counts<>(corpus.to_sparse()), corpus.vocabulary(), corpus.info()),
                    {.topics = 5,
                     .passes = 3,
                     .one_topic = has("one_topic"),
                     .covariates = has_covariates ? std::exchange(options.covariates, {}) : std::vector<std::string>(),
                     .upper_levels = std::exchange(options.upper_levels, {})});
    }
  }

  [[nodiscard]] bool has(const char* name) const { return names.contains(name); }

  void choose_documents() {
    if (has("transactions") || has("functor")) {
      corpus = in_positions(corpus, has("transactions") ? 2 : 1);
    }
    corpus = has("weights") ? with_labels(corpus) : corpus;
    std::vector<std::string> desks(detail::to_size(corpus.documents()), "home");
    std::fill_n(desks.begin(), 70, "abroad");
    corpus = with_metadata(corpus, {{"desk", desks}});
  }

  void choose_options(std::uint64_t seed) {
    options.leave_one_out = has("plain") || has("leave_out") ? std::optional(has("leave_out")) : std::nullopt;
    options.one_topic = has("one_topic");
    options.shortlist = has("shortlist") ? 3 : 0;
    options.dealt_batches = has("dealt") ? 4 : 0;
    options.batch_size = has("online") ? 70 : 0;
    options.fast_passes = has("fast") ? 1 : 0;
    options.thetaless = has("thetaless");
    options.learn_prior = has("learn_prior");
    options.m_step = has("gradient") ? MStep::gradient : static_cast<MStep>(seed % 2);
    if (has("obd") || has("count_pruning")) {
      options.pruning = {.cost = has("obd") ? PruningCost::obd : PruningCost::count, .passes = 2};
    }
    if (has("weights")) {
      (seed % 3 == 0 ? options.modality_weights : options.relative_modality_weights)["label"] = seed % 4 < 2 ? 0.3 : 50;
    }
    options.covariates.resize(has("covariates") ? 1 : 0, "desk");
    options.upper_levels.resize(has("levels") ? 1 : 0, 2);
    options.guides.resize(has("background") || has("seeds") || has("frozen") ? 3 : 0);
    if (has("background")) {
      options.guides[0].background = true;
    }
    if (has("seeds")) {
      options.guides[1].seeds = {corpus.vocabulary().label(0)};
    }
    if (has("frozen")) {
      options.guides[2] = frozen_topic(Model<>(four_topics(), of_four_topics(1, 1).vocabulary()), 2);
    }
  }

  void choose_functors(std::uint64_t seed) {
    const auto add_if = [&](bool is_wanted, const auto& regularizer) {
      return is_wanted ? regularizers.add(regularizer) : regularizers;
    };
    add_if(seed % 5 == 0, SmoothPhi{0.3});
    add_if(seed % 7 == 0, Scheduled(SparsePhi{0.5}, ramp(2, 3)));
    add_if(seed % 11 < 2, Entropy{0.5});
    add_if(has("sparse_theta"), OnTopics(SparseTheta{0.5}, {1, 3}));
    add_if(has("relative"), Relative(Decorrelation{1}, {.tau = 0.05}));
    add_if(has("selection"), TopicSelection{0.2});
    loss.power = has("loss") ? 1.5 : 1;
    if (has("functor")) {
      on_tokens.add(MovingSum{1});
    }
  }

  template <class Input, class Watcher>
  [[nodiscard]] Model<> train(Input&& documents,  // NOLINT(*-missing-std-forward)
                              const FitOptions& given,
                              Watcher&& observer) const {  // NOLINT(*-missing-std-forward)
    return earlier ? update(*earlier, documents, given, regularizers, loss, on_tokens, observer)
                   : fit(documents, given, regularizers, loss, on_tokens, observer);
  }

  Names names;
  Corpus<> corpus = of_four_topics(200, 20);
  FitOptions options{.topics = 5, .passes = 6, .execution = {.threads = 1}};
  Regularizers<> regularizers;
  LogPowerLoss loss;
  TokenFunctors<> on_tokens;
  std::optional<Model<>> earlier;
};

struct EventCounter {
  int events = 0;

  void on_stage(Stage /*stage*/) { ++events; }
  void operator()(const PassReport& /*pass*/) { ++events; }
};

}  // namespace

TEST_CASE("exactly the expected combinations are refused, before any work", "[fit]") {
  const auto seed = GENERATE(range<std::uint64_t>(1, 241));
  const Names names = drawn_names(seed);
  CAPTURE(seed, names);
  const Combination chosen(names, seed);
  const Circumstances circumstances{.is_update = chosen.has("update"), .has_transactions = chosen.has("transactions")};
  const auto check_early = [&] {
    check_combination(chosen.options, circumstances, chosen.regularizers, chosen.loss, chosen.on_tokens);
    if (chosen.earlier) {
      check_options(*chosen.earlier, chosen.options);
    }
  };
  if (offender_among(names).empty()) {
    CHECK_NOTHROW(check_early());
    return;
  }
  EventCounter counter;
  CHECK_THROWS_WITH(check_early(), says("cannot go with"));
  CHECK_THROWS_WITH(chosen.train(chosen.corpus, chosen.options, counter), says("cannot go with"));
  CHECK(counter.events == 0);
}

TEST_CASE("any other combination gives the same distributions threaded, streamed and resumed", "[fit]") {
  const auto seed = GENERATE(range<std::uint64_t>(1, 241));
  Names names = drawn_names(seed);
  while (names.erase(offender_among(names)) > 0) {
  }
  CAPTURE(seed, names);
  const Combination chosen(names, seed);
  const Model<> model = chosen.train(chosen.corpus, chosen.options, EventCounter{});
  for (const std::string& modality : model.vocabulary().modalities()) {
    CHECK(has_distributions_in_columns(model.only(modality).phi()));
  }
  CHECK(has_distributions_in_columns(model.transform(chosen.corpus).transpose()));
  CHECK((model.report().leave_one_out || !model.report().plain_reasons.empty() || chosen.has("plain")));
  CHECK(model.report().shortlist == chosen.options.shortlist);
  CHECK(model.report().dealt_batches == chosen.options.dealt_batches);
  CHECK(model.inference().one_topic == chosen.has("one_topic"));
  CHECK(model.inference().covariates.empty() != chosen.has("covariates"));
  CHECK(model.levels() == (chosen.has("levels") ? 2 : 1));

  const Scratch scratch;
  FitOptions other = chosen.options;
  other.execution.threads = 3;
  other.checkpoint = {scratch.path("progress")};
  CHECK_THROWS_WITH(chosen.train(InBlocks{chosen.corpus}, other, KillAfter{static_cast<int>(1 + seed % 6)}), "killed");
  const Model<> resumed = chosen.train(InBlocks{chosen.corpus}, other, EventCounter{});
  CHECK(resumed.phi() == model.phi());
  CHECK(resumed.report() == model.report());
  CHECK(resumed.inference() == model.inference());
}

TEST_CASE("the manual's table of conflicts is the library's", "[fit]") {
  const auto listed = [](const auto& features) {
    std::string list;
    for (const detail::Feature feature : features) {
      list.append(list.empty() || feature.empty() ? "" : "; ").append(feature);
    }
    return list;
  };
  std::string table = "| Any of these | cannot go with any of these | because |\n|---|---|---|\n";
  for (const auto& [these, those, reason] : detail::feature::conflicts) {
    table += detail::concat("| ", listed(these), " | ", listed(those), " | ", reason, " |\n");
  }
  const std::string path = KEDGE_TESTS_DIR "/../examples/manual/conflicts.md";
  std::ostringstream page;
  page << std::ifstream(path).rdbuf();
  const std::string wanted = page.str().substr(0, page.str().find("| Any of these")) + table;
  if (std::getenv("KEDGE_REWRITE") != nullptr) {  // NOLINT(concurrency-mt-unsafe): no other thread runs
    std::ofstream(path) << wanted;
  }
  INFO("Run this test with KEDGE_REWRITE=1 to bring the page up to date");
  CHECK(page.str() == wanted);
}

}  // namespace kedge::test
