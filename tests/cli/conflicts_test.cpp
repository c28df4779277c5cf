// The command refuses by the library's table, and trains on whatever the library can.

#include "kedge/artm/plan/conflicts.hpp"
#include "cli/shell.hpp"
#include "kedge/io/model_file.hpp"

namespace kedge::test {
namespace {

/// The help desk's texts, with a column that says which of two products each is about.
class DeskWithProducts : public HelpDesk {
 public:
  DeskWithProducts() {
    std::istringstream lines(read_file(KEDGE_TESTS_DIR "/inputs/train.csv"));
    std::string table;
    for (std::string line; std::getline(lines, line);) {
      const char* product = line.find("plug") == std::string::npos ? "parcel," : "charger,";
      table.append(table.empty() ? "product," : product).append(line).append("\n");
    }
    write("desk.csv", table);
  }
};

}  // namespace

TEST_CASE("flags that cannot go together are bad usage before the corpus is read", "[cli]") {
  Shell shell;
  shell.write("links", "1 2\n");
  const auto [flags, message] = GENERATE(table<std::string, std::string>({
      {"--thetaless --shortlist 2", "--thetaless cannot go with --shortlist: thetaless training has no counts"},
      {"--loss-power 2 --deal 2", "a loss other than the logarithm cannot go with --deal"},
      {"--online --select-topics 0.2,from=3", "--select-topics cannot go with --online"},
      {"--learn-prior --select-topics 0.2", "--learn-prior cannot go with smoothing or sparsing of Theta"},
      {"--m-step gradient --decorrelation 0.1,relative", "--m-step gradient cannot go with a relative strength"},
      {"--sentences --one-topic", "transactions cannot go with --one-topic"},
      {"--neighbours product --fast-passes 1", "a token functor cannot go with --fast-passes"},
      {"--document-graph 1 --links @links --stream", "links documents cannot go with streamed documents"},
      {"--anchors @missing --init random", "--init random cannot go with --anchors"},
      {"--parent-weight 1 --levels 2,auto,5", "only the last of --levels can be auto"},
  }));
  shell.check_fails("fit @missing.txt --out @model " + flags + (flags.ends_with(",5") ? "" : " --topics 3"), 2,
                    message);
}

TEST_CASE("every field that a conflict of fit names has a flag", "[cli]") {
  namespace feature = detail::feature;
  const std::vector only_in_library{feature::leave_one_out, feature::fast_steps, feature::several_steps,
                                    feature::reset_theta, feature::recount};
  for (const auto& [these, those, reason] : feature::conflicts) {
    for (const auto& side : {these, those}) {
      for (const detail::Feature name : side) {
        CAPTURE(name);
        CHECK((cli::in_flags(name).find('`') == std::string::npos) == (std::ranges::count(only_in_library, name) == 0));
      }
    }
  }
  CHECK(cli::in_flags("`dealt_batches = 0`, `unknown` and ` alone; `one_topic`") ==
        "--deal 0, `unknown` and ` alone; --one-topic");
  CHECK(cli::in_flags("shortlist must be at least 0, and a shortlist must be short") ==
        "--shortlist must be at least 0, and a shortlist must be short");
}

TEST_CASE("streaming gives the same model with covariates, sentences and neighbours", "[cli]") {
  const DeskWithProducts shell;
  const std::string flags =
      GENERATE("--covariate product", "--sentences", "--neighbours sum", "--sentences --online --covariate product");
  const std::string fit = "fit @desk.csv --text-column text --topics 4 --passes 4 " + flags;
  shell.succeed(fit + " --out @whole");
  shell.succeed(fit + " --stream --out @streamed");
  CHECK((read_file(shell.path("whole")) == read_file(shell.path("streamed"))));
  const std::string transform = "transform @whole @desk.csv --text-column text --out -";
  CHECK(shell.succeed(transform + " --stream").out == shell.succeed(transform).out);
  shell.succeed("fit @desk.csv --text-column text --update @whole --out @updated");
  const Model<> updated = load_model(shell.path("updated"));
  CHECK(updated.report().documents == 160);
  CHECK(updated.inference().covariates == load_model(shell.path("whole")).inference().covariates);
  CHECK(updated.report().plain_reasons.empty() != flags.starts_with("--sentences"));
}

TEST_CASE("the size is chosen with covariates, and for the last level of a hierarchy", "[cli]") {
  const DeskWithProducts shell;
  const std::string fit = "fit @desk.csv --text-column text --out @model ";
  shell.succeed(fit + "--topics auto --covariate product");
  shell.succeed(fit + "--levels 2,auto");
  CHECK(shell.json("topics @model --level 0")["topics"].size() == 2);
  shell.succeed(fit + "--parent @help --topics auto");
  CHECK(shell.json("topics @model")["topics"].size() > 4);
}

}  // namespace kedge::test
