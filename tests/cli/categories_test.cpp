#include "cli/shell.hpp"

namespace kedge::test {
namespace {

/// Texts on three themes, of which the first thirty have a label, and a last row without words.
class CodingDesk : public HelpDesk {
 public:
  CodingDesk() {
    const std::array<std::string, 3> themes{"sea", "bread", "sky"};
    std::istringstream lines(themed_text());
    std::string table = "category,some,text\n";
    std::size_t row = 0;
    for (std::string line; std::getline(lines, line); ++row) {
      const std::string& theme = themes.at(row % 3);
      table.append(theme).append(",").append(row < 30 ? theme : "").append(",\"").append(line).append("\"\n");
    }
    write("texts.csv", table + "sky,,the\n");
    write("codebook", "sea: SHIP anch*\nbread: Хлеб\n");
  }

  /// The category and confidence of each row.
  [[nodiscard]] std::vector<nlohmann::json> coded(const std::string& model) const {
    succeed("transform " + model + corpus + " --out @coded.jsonl");
    std::istringstream lines(read_file(path("coded.jsonl")));
    std::vector<nlohmann::json> rows;
    for (std::string line; std::getline(lines, line);) {
      rows.push_back(nlohmann::json::parse(line));
    }
    return rows;
  }

  std::string corpus = " @texts.csv --text-column text";
};

}  // namespace

TEST_CASE_METHOD(CodingDesk, "a codebook needs no number of topics, and codes each row", "[cli][categories]") {
  const Outcome fitted = succeed("fit" + corpus + " --categories @codebook --out @model");
  CHECK_THAT(fitted.out, says("category   2   33.3%  [other]") && !says("worth labelling"));
  const std::vector<nlohmann::json> rows = coded("@model");
  REQUIRE(rows.size() == 151);
  for (std::size_t row = 0; row < 150; ++row) {
    CHECK(rows[row]["category"] == (row % 3 == 2 ? "other" : rows[row]["category.1"]));
    CHECK(rows[row]["confidence"] > 0.9);
  }
  CHECK(rows.back()["category"].is_null());
  succeed("transform @model" + corpus + " --out @coded.csv");
  CHECK_THAT(read_file(path("coded.csv")), says("category.1,some,text,category,confidence,topic,tokens,topic_0"));
  CHECK(succeed("transform @model @coded.csv --text-column text --out @twice.csv").out.empty());
  CHECK_THAT(read_file(path("twice.csv")), says("category.1,some,text,category.2,confidence.1,"));

  const nlohmann::json scores = json("score @model" + corpus + " --labels category");
  CHECK(scores["accuracy"] == 2.0 / 3);
  CHECK(scores["confusions"]["sky"] == nlohmann::json{{"sea", 0}, {"bread", 0}, {"other", 50}});
  CHECK(shares("@model" + corpus + " --by category", 2).at("sky") == 1);
}

TEST_CASE_METHOD(CodingDesk, "a table's labels can be learned and predicted", "[cli][categories]") {
  const std::string flag = GENERATE(" --categories-from some", " --label-column some");
  CHECK_THAT(succeed("fit" + corpus + flag + " --out @model").out,
             says("cross-validated accuracy: 100% of 26 labelled documents"));
  CHECK(json("score @model" + corpus + " --labels category")["accuracy"] == 1);
  CHECK_THAT(succeed("score @model" + corpus + " --labels some").log, says("learned from this column"));
  CHECK(succeed("predict @model" + corpus + " --target some --out -")
            .out.starts_with("document\tbread\tsea\tsky\tother\n"));

  succeed("fit" + corpus + " --label-column some --topics 3 --out @flat");
  check_fails("predict @flat" + corpus + " --target some --out -", 1, "fit with --categories-from");
}

TEST_CASE_METHOD(CodingDesk, "categories are edited by name, updated and fitted again", "[cli][categories]") {
  succeed("fit" + corpus + " --categories @codebook --categories-from some --out @model");
  succeed("edit @model --merge sea+sky --name sea=outdoors --drop bread --out @edited");
  CHECK(coded("@edited")[1]["category"] == "other");
  CHECK(coded("@edited")[2]["category"] == "outdoors");
  succeed("fit" + corpus + " --update @edited --out @updated");
  CHECK(json("score @updated" + corpus + " --labels category")["accuracy"] == 1);
  write("numbered", "2: ship\n1: хлеб\n0: star\n");
  succeed("fit" + corpus + " --categories @numbered --out @codes");
  succeed("edit @codes --merge 2+1 --out @codes");
  CHECK(coded("@codes")[1]["category"] == "2");

  write("more.txt", "star telescope orbit\ntelescope comet\ntelescope moon\ntelescope star\n");
  succeed("fit @more.txt --update @model --add-words --out @updated" + std::string(GENERATE("", " --stream")));
  write("new.txt", "telescope\n");
  succeed("transform @updated @new.txt --out @new.csv");
  CHECK_THAT(read_file(path("new.csv")), says("telescope,sky,"));
  CHECK_THAT(succeed("fit" + corpus + " --like @model --out @again").out, says("cross-validated accuracy"));
  CHECK(coded("@again") == coded("@model"));
}

TEST_CASE_METHOD(CodingDesk, "what cannot go with categories is refused before reading", "[cli][categories]") {
  const std::string fit = "fit @missing.txt --out @model --categories @codebook ";
  check_fails(fit + "--stream", 2, "--categories cannot go with streamed documents");
  check_fails(fit + "--topics auto", 2, "--categories cannot go with a choice");
  check_fails(fit + "--guides @codebook", 2, "--categories cannot go with --guides");
  check_fails("fit" + corpus + " --categories @codebook --out @codebook", 2, "would overwrite an input");
}

TEST_CASE_METHOD(Shell, "rare seeds that go with no topic code only their own texts", "[cli][categories]") {
  CHECK_THAT(succeed("fit %rare-seeds.csv --text-column text --categories %rare-seeds.guides --out @model").out,
             says("category   0    3.6%  [Repairs]"));
}

}  // namespace kedge::test
