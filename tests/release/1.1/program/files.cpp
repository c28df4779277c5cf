#include "support.hpp"

namespace release_1_1 {
namespace {

Doubles weights_of(const kedge::Graph& graph) {
  Doubles weights = Doubles::Zero(graph.nodes(), graph.nodes());
  for (Index node = 0; node < graph.nodes(); ++node) {
    graph.for_each_edge(node, [&](Index other, double weight) { weights(node, other) = weight; });
  }
  return weights;
}

}  // namespace

static_assert(std::same_as<decltype(kedge::standard_input()), kedge::Source>);
static_assert(std::same_as<decltype(kedge::read_counts<double>("a", kedge::Format::uci)), kedge::Corpus<double>>);
static_assert(noexcept(kedge::remove_drafts()));

TEST_CASE("1.1: a format is a value with a name", "[1.1]") {
  using enum kedge::Format;
  const std::map<std::string, kedge::Format> formats{
      {"uci", uci},       {"ldac", ldac}, {"mm", matrix_market}, {"svmlight", svmlight}, {"vw", vowpal_wabbit},
      {"mallet", mallet}, {"text", text}, {"csv", csv},          {"jsonl", json_lines}};
  for (const auto& entry : formats) {
    const kedge::Format format = entry.second;
    CAPTURE(entry.first);
    CHECK(std::string(kedge::to_string(format)) == entry.first);
    CHECK(kedge::format_named(entry.first) == format);
    CHECK(kedge::format_of(format == text ? "a.txt" : "a." + entry.first + ".GZ") == format);
    CHECK(kedge::is_raw_text(format) == (format == mallet || format == text || format == csv || format == json_lines));
    CHECK(kedge::holds_ids(format) == (!kedge::is_raw_text(format) && format != vowpal_wabbit));
    if (!kedge::is_raw_text(format)) {
      std::stringstream file;
      kedge::write_counts(file, format, corpus_of("a rope:2 tide\nb tide\n"));
      CHECK(holds(dense(kedge::read_counts(file, format)), {{2, 1}, {0, 1}}));
    }
  }
  CHECK_FALSE(kedge::format_of("a.unknown").has_value());
  CHECK(kedge::format_of("a.unknown", {.has_text_column = true}) == csv);
  CHECK(kedge::format_of("a.unknown", {.has_vocabulary = true}) == uci);
  CHECK_THROWS_AS(kedge::format_named("unknown"), kedge::Error);
}

TEST_CASE("1.1: a file of anchors has a line for each topic", "[1.1]") {
  std::istringstream in("oven\nrope #2\n");
  const kedge::AnchorFile file(in);
  CHECK(file.words() == Strings{"oven", "rope", "#2"});
  const std::vector<kedge::Anchor> anchors = file.anchors_in(three_themes());
  CHECK((anchors.at(0).words == Ids{7} && anchors.at(1).words == Ids{1, 2}));
  CHECK(kedge::anchor_text(three_topics(), anchors.at(1)) == "rope sail");

  const kedge::AnchorFile::Respell respell = [](const kedge::Vocabulary& /*vocabulary*/, const std::string& typed) {
    return typed == "oven" ? "star" : typed;
  };
  CHECK(file.anchors_in(three_themes(), respell).at(0).words == Ids{11});
}

TEST_CASE("1.1: files of graphs name words, and number documents from 1", "[1.1]") {
  std::istringstream links("1 3 0.5\n3 1 2\n");
  const kedge::Graph documents = kedge::read_document_graph(links, 3);
  CHECK(holds(weights_of(documents), {{0, 0, 2}, {0, 0, 0}, {2, 0, 0}}));

  std::istringstream edges("# Two kinds of line.\nrope tide 3\nsail tide:2 zebra:1\n");
  const kedge::WordGraphFile words = kedge::read_word_graph(edges, corpus_of("a |text rope sail tide\n"), "text");
  CHECK(holds(weights_of(words.graph), {{0, 0, 3}, {0, 0, 2}, {3, 2, 0}}));
  CHECK(Ids{words.edges, words.unknown_edges} == Ids{2, 1});
}

TEST_CASE("1.1: results are CSV with these headings", "[1.1]") {
  std::ostringstream documents;
  const kedge::Corpus<> two = corpus_of("1 rope oven:3 zebra\n2 zebra\n");
  kedge::write_document_topics(documents, two_topics(), kedge::with_metadata(two, {kedge::Column("desk", {"a", "b"})}));
  const Strings rows = lines_of(documents.str());
  CHECK(rows.at(0).ends_with("desk,topic,tokens,topic_0,topic_1"));
  CHECK(rows.at(1).starts_with("a,1,4,0.2"));
  CHECK(rows.at(2).starts_with("b,,0,"));

  std::ostringstream topics;
  kedge::write_topic_sheet(topics, two_topics(), two, 1, {.threads = 1});
  CHECK(mentions(lines_of(topics.str()).at(0), "topic,name,share,words,frex_words,example_document,example"));
  CHECK(lines_of(topics.str()).at(2).starts_with("1,,,oven,oven,"));
  CHECK_NOTHROW(kedge::write_topic_sheet(topics, two_topics()));

  std::ostringstream effects;
  kedge::write_effects(effects, three_topics(), kedge::effects(three_topics(), three_desks(), {.by = "desk"}));
  CHECK(mentions(lines_of(effects.str()).at(0),
                 "topic,name,words,level,documents,share,low,high,versus,difference,difference_low,difference_high"));
  CHECK(lines_of(effects.str()).size() == 10);
}

TEST_CASE("1.1: a report compares the levels of a column", "[1.1]") {
  std::ostringstream page;
  kedge::write_report(page, three_topics(), three_desks(), {.effects = {{.by = "writer"}}});
  CHECK(mentions(page.str(), "writer"));
}

TEST_CASE("1.1: a matrix is written in blocks as it is written whole", "[1.1]") {
  std::ostringstream whole;
  std::ostringstream blocks;
  kedge::write_npy(whole, floats({{1, 2}, {3, 4}, {5, 6}}));
  kedge::write_npy_blocks(blocks, 3, 2, [](const auto& append) {
    append(floats({{1, 2}}));
    append(floats({{3, 4}, {5, 6}}));
  });
  CHECK(blocks.str() == whole.str());
}

TEST_CASE("1.1: a set of files replaces nothing before it is committed", "[1.1]") {
  const Folder folder;
  const std::filesystem::path old = folder.file("old", "as it was");
  const auto write = [](std::ostream& out) { out << "written"; };
  kedge::FileSet files;
  files.add(old).write(write);
  files.add(folder.path / "new").write(write);
  CHECK((contents_of(old) == "as it was" && !std::filesystem::exists(folder.path / "new")));
  files.commit();
  CHECK((contents_of(old) == "written" && contents_of(folder.path / "new") == "written"));

  const Folder drafts;
  kedge::FileSet abandoned;
  abandoned.add(drafts.path / "draft").write(write);
  kedge::remove_drafts();
  CHECK(std::filesystem::is_empty(drafts.path));
}

TEST_CASE("1.1: a path is examined without being written", "[1.1]") {
  const Folder folder;
  const kedge::Destination destination = kedge::destination_of(folder.path / "." / "new");
  CHECK(destination.file == std::filesystem::canonical(folder.path) / "new");
  CHECK((!destination.descriptor && !destination.is_direct));
  CHECK_NOTHROW(kedge::check_writable(folder.path / "new", 100));
  CHECK(std::filesystem::is_empty(folder.path));
  CHECK_THROWS_AS(kedge::check_writable(folder.path / "absent" / "new"), kedge::Error);
  CHECK(kedge::printable("a\x1b!") == "a\\x1b!");
}

}  // namespace release_1_1
