#include <kedge/text/json_lines.hpp>
#include <kedge/text/table.hpp>

#include "text.hpp"

namespace release_1_1 {

static_assert(std::same_as<decltype(kedge::read_table("a", {}, {}, kedge::OnDisk{})), kedge::DiskCorpus<>>);
static_assert(std::same_as<decltype(kedge::read_json_lines("a", {}, {}, kedge::OnDisk{})), kedge::DiskCorpus<>>);

TEST_CASE("1.1: the options of tables keep their fields", "[1.1]") {
  check_fields<Strings, std::string, std::string, std::optional<bool>, bool, Index, bool>(
      kedge::TableOptions{.text_columns = {},
                          .name_column = {},
                          .label_column = {},
                          .quotes = {},
                          .has_header = {},
                          .skip_rows = {},
                          .keep_columns = false},
      &kedge::TableOptions::keep_columns);
  check_fields<std::string, bool, Strings>(kedge::MetadataOptions{.encoding = {}, .has_header = {}, .names = {"a"}},
                                           &kedge::MetadataOptions::names);
}

TEST_CASE("1.1: a row of a table, or a line of JSON, is a document", "[1.1]") {
  std::istringstream table(
      "id,kind,title,body.0,desk\nno,no,no,no,no\na,x,rope,\"rope, tide\",pier\nb,y,sail,tide,quay\n");
  std::istringstream lines(R"({"id": "no", "kind": "no", "title": "no", "body": ["no"], "desk": "no"}
{"id": "a", "kind": "x", "title": "rope", "body": ["rope, tide"], "desk": "pier"}
{"id": "b", "kind": "y", "title": "sail", "body": ["tide"], "desk": "quay"}
)");
  const kedge::TableOptions columns{.text_columns = {"title", "body.0"},
                                    .name_column = "id",
                                    .label_column = "kind",
                                    .skip_rows = 1,
                                    .keep_columns = true};
  for (const kedge::Corpus<>& corpus :
       {kedge::read_table(table, columns, plain_english()), kedge::read_json_lines(lines, columns, plain_english())}) {
    CHECK(holds(dense(corpus), {{2, 1, 0}, {0, 1, 1}}));
    CHECK((corpus.info().names == Strings{"a", "b"} && corpus.info().labels == Strings{"x", "y"}));
    CHECK(kedge::column_named(corpus.info().metadata, "desk")[1] == "quay");
  }
}

TEST_CASE("1.1: columns without a header are numbered from 1", "[1.1]") {
  std::istringstream table("x\t\"rope\ny\ttide\n");
  const kedge::Corpus<> corpus = kedge::read_table(
      table, {.text_columns = {"2"}, .quotes = false, .has_header = false, .keep_columns = false}, plain_english());
  CHECK(corpus.vocabulary().spellings() == Strings{"rope", "tide"});
  CHECK(corpus.info().metadata.empty());
  std::istringstream headed("title,body\nrope,tide\n");
  CHECK_THROWS_AS(kedge::read_table(headed, {.text_columns = {"absent"}}), kedge::ColumnError);

  const auto metadata = [](const kedge::MetadataOptions& options) {
    std::istringstream in("desk,year\npier,2000\n");
    return kedge::read_metadata(in, options);
  };
  CHECK(metadata({}).at(1) == kedge::Column("year", {"2000"}));
  CHECK(metadata({.has_header = false}).at(1) == kedge::Column("2", {"year", "2000"}));
  CHECK(metadata({.names = {"a", "b"}}).at(1) == kedge::Column("b", {"year", "2000"}));
}

}  // namespace release_1_1
