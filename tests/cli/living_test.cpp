#include "cli/shell.hpp"

namespace kedge::test {
namespace {

/// A model of three themes, and later text in which a fourth takes over half of the ships' lines.
struct LivingShell : Shell {
  LivingShell() {
    write("old.txt", themed_text());
    std::string later = themed_text();
    for (int line = 0; line < 100; ++line) {
      later += "the war tank army war shell army war tank tide\n";
    }
    write("new.txt", later + "a lone comet\n");
    write("guides", "sea: ship\nbread: хлеб\nsky: star\n");
    succeed("fit @old.txt --topics 3 --guides @guides --out @model");
  }

  [[nodiscard]] std::string topics(const std::string& model) const { return succeed("topics --top 4 " + model).out; }

  [[nodiscard]] std::string top_word(const std::string& model, std::size_t topic) const {
    return json("topics " + model)["topics"][topic]["words"][0]["word"];
  }
};

}  // namespace

TEST_CASE_METHOD(LivingShell, "an update warns when new words take over a topic", "[cli]") {
  const std::string log = succeed("fit @new.txt --update @model --add-words --seen-tokens 100 --out @newer").log;
  CHECK_THAT(log, says("added 4 words to the model") && says("left out 1 new words that are in fewer than 2"));
  CHECK_THAT(log, says("has changed its subject") && says("now: war") && !says("stores no filter"));
  CHECK_THAT(succeed("fit @new.txt --update @model --add-words --min-df 1 --out @newer").log, says("added 5 words"));
  CHECK_THAT(succeed("fit @old.txt --update @model --out @newer").log, says("2: 0.00") && !says("warning"));
}

TEST_CASE_METHOD(LivingShell, "a new subject gets a topic after the old ones, by an update or a new fit", "[cli]") {
  const std::string flags = GENERATE("--update @model --add-words --add-topics 1", "--like @model --topics 4");
  CHECK_THAT(succeed("fit @new.txt --out @newer " + flags).log,
             says("how far each topic has moved") && !says("warning"));
  CHECK(top_word("@newer", 3) == "war");
  CHECK_THAT(topics("@newer"), says("[sea]") && says("[bread]") && says("[sky]"));
  CHECK_THAT("star orbit comet moon", says(top_word("@newer", 2)));
  succeed("fit @new.txt --out @streamed --stream --checkpoint @progress " + flags);
  CHECK(read_file(path("streamed")) == read_file(path("newer")));
}

TEST_CASE_METHOD(LivingShell, "a fit like a model has its size, and further guides follow its topics", "[cli]") {
  succeed("fit @old.txt --like @model --out @model");
  CHECK(json("topics @model")["topics"].size() == 3);
  write("more", "conflict: war\n");
  succeed("fit @new.txt --like @model --topics 5 --guides @more --background 1 --out @newer");
  CHECK(json("topics @newer")["topics"][3]["name"] == "conflict");
  CHECK(json("topics @newer")["topics"][4]["name"] == "background");
}

TEST_CASE_METHOD(LivingShell, "flags that would lose a model's numbers are refused", "[cli]") {
  const std::string fit = "fit @new.txt --out @newer ";
  check_fails(fit + "--like @model --topics 2", 2, "keeps all 3 topics");
  check_fails(fit + "--like @model --select-topics 0.1", 2, "renumbers");
  check_fails(fit + "--like @model --update @model", 2, "excludes");
  check_fails(fit + "--like @model --report @model", 2, "overwrite an input");
  check_fails(fit + "--topics 3 --add-words", 2, "--update");
  check_fails(fit + "--topics 3 --add-topics 1", 2, "--update");
  check_fails(fit + "--update @model --add-words --keep-case", 2, "the model has chosen");
}

TEST_CASE_METHOD(LivingShell, "models saved by 1.0 take new words and topics", "[cli]") {
  const std::string name = GENERATE("counts", "guided", "sparsed", "text", "text-settings", "thetaless");
  write("old", read_file(KEDGE_TESTS_DIR "/release/1.0/models/" + name + "/model.kedge"));
  const std::size_t old_topics = json("topics @old")["topics"].size();
  CHECK_THAT(succeed("fit @new.txt --update @old --add-words --add-topics 4 --out @newer").log,
             says("stores no filter"));
  CHECK(json("topics @newer")["topics"].size() == old_topics + 4);
  CHECK_THAT(topics("@newer"), says(" war "));
}

}  // namespace kedge::test
