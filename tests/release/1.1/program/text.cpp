#include "text.hpp"

#include <kedge/text/guide_file.hpp>
#include <kedge/text/languages.hpp>

namespace release_1_1 {

static_assert(std::same_as<kedge::Stemmer, std::function<std::string(std::string_view)>>);

TEST_CASE("1.1: the options of text keep their fields", "[1.1]") {
  check_fields<kedge::TextSettings, std::optional<kedge::WordFilter>, std::string, Strings*, std::optional<Index>,
               std::optional<double>, std::optional<Index>, Strings, Index, bool,
               std::function<std::string(std::string_view)>, std::function<kedge::Stemmer(const std::string&)>,
               kedge::Execution, bool, kedge::Metadata, std::vector<kedge::Condition>, bool>(
      kedge::TextOptions{.settings = {},
                         .filter = {},
                         .encoding = {},
                         .notes = {},
                         .min_documents = {},
                         .max_share = {},
                         .max_words = {},
                         .kept_words = {},
                         .passage_words = {},
                         .drop_duplicates = {},
                         .html_parser = {},
                         .stemmer = {},
                         .execution = {},
                         .keep_texts = {},
                         .metadata = {},
                         .where = {},
                         .keep_order = true},
      &kedge::TextOptions::keep_order);
  check_fields<Strings>(kedge::FolderOptions{.patterns = {"a"}}, &kedge::FolderOptions::patterns);
  using Paths = std::vector<std::filesystem::path>;
  check_fields<Paths, std::set<std::filesystem::path>, Paths, Paths>(
      kedge::FolderContents{.files = {}, .folders = {}, .system_files = {}, .unmatched_files = {"a"}},
      &kedge::FolderContents::unmatched_files);
}

TEST_CASE("1.1: the settings say how text is split", "[1.1]") {
  const std::string text = "The rope, at https://tide.example";
  kedge::TextOptions options = plain_english();
  CHECK(words_of(text, options) == Strings{"rope", "at"});
  options.settings.keep_markup = true;
  CHECK(words_of(text, options).at(2) == "https");
  options.settings.splitting = kedge::Splitting::blanks;
  CHECK(words_of("rope, c++", options) == Strings{"rope,", "c++"});

  options = plain_english();
  options.kept_words = {"x", "full moon"};
  CHECK(words_of("x y full moon", options) == Strings{"x", "full_moon"});
  CHECK_NOTHROW(kedge::check_options(options));
  options.passage_words = -1;
  CHECK_THROWS_AS(kedge::check_options(options), kedge::Error);
}

TEST_CASE("1.1: a language has its own stop words", "[1.1]") {
  CHECK(std::ranges::count(kedge::stop_list_languages(), "de") == 1);
  CHECK(std::ranges::count(kedge::stop_words_of("de"), "und") == 1);
  CHECK_THROWS_AS(kedge::stop_words_of("zz"), kedge::Error);
  kedge::TextOptions options = plain_english();
  options.settings = {.stop_words = kedge::default_stop_words(), .language = "de"};
  CHECK(words_of("Anker und Segel", options) == Strings{"anker", "segel"});
}

TEST_CASE("1.1: a user's stemmer and parser are called", "[1.1]") {
  kedge::TextOptions options = plain_english();
  options.settings.stem = true;
  options.stemmer = [](const std::string& /*language*/) -> kedge::Stemmer {
    return [](std::string_view word) { return std::string(word.substr(0, 4)); };
  };
  options.html_parser = [](std::string_view /*html*/) { return std::string("sailing sailing sails"); };
  const kedge::Corpus<> corpus = collected({"<p>rope</p>"}, options);
  CHECK(corpus.vocabulary().spellings() == Strings{"sailing"});
  CHECK(kedge::spelled_in(corpus.vocabulary(), "Sailed", options.stemmer) == "sailing");
  CHECK(kedge::spelled_in(collected({"rope"}, plain_english()).vocabulary(), "Zebra") == "Zebra");
}

TEST_CASE("1.1: single limits of the filter, and a summary of what they did", "[1.1]") {
  Strings notes;
  kedge::TextOptions options = plain_english();
  options.notes = &notes;
  options.min_documents = 2;
  options.max_share = 0.8;
  options.max_words = 1;
  const kedge::Vocabulary vocabulary =
      collected({"the rope tide sail", "rope tide sail", "rope tide", "rope oven"}, options).vocabulary();
  CHECK(std::ranges::equal(vocabulary.spellings(), Strings{"tide"}));
  const kedge::TextSummary summary = vocabulary.text_summary().value_or(kedge::TextSummary{});
  CHECK((summary.languages == Strings{"en"} && summary.is_language_given));
  CHECK(Ids{summary.texts, summary.documents, summary.tokens, summary.kept_words, summary.kept_tokens,
            summary.filtered_words} == Ids{4, 4, 11, 1, 3, 4});
  CHECK(summary.removed.at(0).examples == Strings{"the"});
  CHECK_FALSE(kedge::to_string(summary).empty());
}

TEST_CASE("1.1: a passage knows the row of its text", "[1.1]") {
  kedge::TextOptions options = plain_english();
  options.passage_words = 1;
  options.keep_texts = true;
  options.metadata = {kedge::Column("desk", {"a", "b"})};
  const kedge::Corpus<> passages = collected({"Rope sail. Tide.", "Oven."}, options);
  CHECK(passages.info().sources == Ids{0, 0, 1});
  CHECK(passages.info().openings.at(1) == "Tide.");
  CHECK(passages.info().metadata.at(0) == kedge::Column("desk", {"a", "a", "b"}));

  const kedge::Corpus<> texts = kedge::passages_as_transactions(passages);
  CHECK(texts.documents() == 2);
  CHECK(words_at(texts.order(), 0, 0) == Ids{0, 1});
}

TEST_CASE("1.1: rows are chosen, emptied and kept in order", "[1.1]") {
  kedge::TextOptions options = plain_english();
  options.drop_duplicates = true;
  options.where = {{.column = "desk", .value = "roof", .excludes = true}};
  options.keep_order = true;
  options.metadata = {kedge::Column("desk", {"roof", "pier", "quay"})};
  kedge::TextCollector collector(options);
  for (const char* text : {"moon", "rope tide rope", "rope tide rope"}) {
    collector.add(text, "", "sea");
  }
  const kedge::Corpus<> corpus = std::move(collector).finish();
  CHECK(holds(dense(corpus), {{2, 1}, {0, 0}}));
  CHECK(corpus.info().names == Strings{"2", "3"});
  CHECK(corpus.info().metadata == kedge::Metadata{kedge::Column("desk", {"pier", "quay"})});
  CHECK(words_at(corpus.order(), 0, 2) == Ids{0});
}

TEST_CASE("1.1: patterns choose the files of a folder", "[1.1]") {
  const Folder folder;
  const std::vector texts{folder.file("a.txt", "rope"), folder.file("sea/b.txt", "tide")};
  const std::vector others{folder.file("c.md", "oven")};
  const kedge::FolderContents contents = kedge::list_folder(folder.path, {.patterns = {"*.txt"}});
  CHECK((contents.files == texts && contents.unmatched_files == others));
  CHECK((contents.folders.size() == 2 && contents.system_files.empty()));
  CHECK(
      kedge::read_text_folder(folder.path, plain_english(), kedge::InMemory{}, {.patterns = {"sea/*"}}).info().names ==
      Strings{"sea/b.txt"});
}

TEST_CASE("1.1: a file of guides has a line for each topic", "[1.1]") {
  std::istringstream in("# Two guides.\nsky: comet, moon\nbread\n");
  const std::vector<kedge::TopicGuide> guides = kedge::read_guides(in, 0.25);
  REQUIRE(guides.size() == 2);
  CHECK((guides[0].name == "sky" && guides[0].seeds == Strings{"comet", "moon"} && guides[0].seed_strength == 0.25));
  CHECK((guides[1].name.empty() && guides[1].seeds == Strings{"bread"}));
  static_assert(requires { kedge::read_guides("a"); });
}

TEST_CASE("1.1: saved models split French and at blanks alike", "[1.1]") {
  check_saved_text("french");
  check_saved_text("blanks");
}

}  // namespace release_1_1
