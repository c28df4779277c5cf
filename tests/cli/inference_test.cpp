#include "cli/shell.hpp"
#include "kedge/io/model_file.hpp"

namespace kedge::test {

TEST_CASE_METHOD(Shell, "the command suggests one topic for short documents, and keeps to it once asked", "[cli]") {
  write("short.txt", themed_text());
  CHECK_THAT(succeed("fit @short.txt --topics 3 --out @mixed").log,
             says("only 12.0 tokens on average") && says("--one-topic"));
  CHECK_THAT(succeed("fit @short.txt --update @mixed --out @newer").log, !says("--one-topic"));
  CHECK_THAT(succeed("fit @short.txt --topics 3 --one-topic --out @model").log,
             says("each document has one topic") && !says("--one-topic"));
  CHECK_THAT(succeed("fit @short.txt --update @model --out @newer").log, says("each document has one topic"));
  CHECK(load_model(path("newer")).inference().one_topic);

  check_fails("fit @absent.txt --topics 3 --one-topic --online --out @other", 2, "cannot go with --online");
  check_fails("fit @absent.txt --update @model --plain-em --out @other", 2, "--plain-em cannot go with");
  check_fails("fit @absent.txt --update @mixed --one-topic --out @other", 2, "--like");
}

TEST_CASE_METHOD(Shell, "the command says when inference will keep to a shortlist", "[cli]") {
  write("short.txt", themed_text());
  CHECK_THAT(succeed("fit @short.txt --topics 129 --passes 1 --out @model").log, says("127 likeliest topics"));
  CHECK_THAT(succeed("fit @short.txt --topics 128 --passes 1 --out @model").log, !says("likeliest"));
}

}  // namespace kedge::test
