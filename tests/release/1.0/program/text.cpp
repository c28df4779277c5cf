#include <kedge/text/mallet.hpp>
#include <kedge/text/text.hpp>

#include "fields.hpp"
#include "saved_models.hpp"

namespace release_1_0 {
namespace {

/// Nothing is left to the defaults, which may improve.
kedge::TextOptions plain_text() {
  return {.settings = {.min_length = 2, .keep_case = false, .keep_numbers = false, .stop_words = {"the"}},
          .filter = kedge::WordFilter{},
          .encoding = "UTF-8"};
}

}  // namespace

static_assert(std::same_as<decltype(kedge::read_text("a")), kedge::Corpus<float>>);
static_assert(std::same_as<decltype(kedge::read_text_folder("a")), kedge::Corpus<float>>);
static_assert(std::same_as<decltype(kedge::read_mallet("a")), kedge::Corpus<float>>);
static_assert(std::same_as<decltype(kedge::read_text_folder("a", {}, kedge::OnDisk{})), kedge::DiskCorpus<float>>);
static_assert(std::same_as<decltype(kedge::read_mallet("a", {}, kedge::OnDisk{})), kedge::DiskCorpus<float>>);
static_assert(std::same_as<decltype(kedge::TextCollector()), kedge::TextCollector<>>);
static_assert(std::same_as<decltype(kedge::TextCollector({}, kedge::OnDisk{}).finish()), kedge::DiskCorpus<float>>);

TEST_CASE("1.0: the options of text keep their fields", "[1.0]") {
  check_fields<kedge::TextSettings, std::optional<kedge::WordFilter>, std::string>(
      kedge::TextOptions{.settings = {}, .filter = kedge::WordFilter{}, .encoding = "KOI8-R"},
      &kedge::TextOptions::encoding);
}

TEST_CASE("1.0: a line of text is a document", "[1.0]") {
  const Folder folder;
  const auto path = folder.file("lines", "The Rope, the rope's end\n\nA tide at 12 ROPE\n\n");
  const kedge::Corpus<> corpus = kedge::read_text(path, plain_text());
  CHECK(corpus.vocabulary().spellings() == Strings{"rope", "end", "tide", "at"});
  CHECK(holds(dense(corpus), {{2, 1, 0, 0}, {0, 0, 0, 0}, {1, 0, 1, 1}}));
  CHECK(corpus.info().openings.at(2) == "A tide at 12 ROPE");
  CHECK(are_near(dense(kedge::read_text(path, plain_text(), kedge::OnDisk{}).load()), dense(corpus)));
  CHECK(kedge::TextOptions::like(corpus.vocabulary()).settings == plain_text().settings);

  kedge::TextOptions options = plain_text();
  options.filter = kedge::WordFilter{.min_documents = 2};
  CHECK(kedge::read_text(path, options).vocabulary().spellings() == Strings{"rope"});
  options = {.settings = {.min_length = 1, .keep_case = true, .keep_numbers = true},
             .filter = kedge::WordFilter{},
             .encoding = "windows-1252"};
  CHECK(kedge::read_text(folder.file("latin", "A Caf\xe9 12"), options).vocabulary().spellings() ==
        Strings{"A", "Caf\xc3\xa9", "12"});
}

TEST_CASE("1.0: folders, MALLET's lines and strings name their documents", "[1.0]") {
  const Folder folder;
  static_cast<void>(folder.file("texts/sea/b", "rope\ntide"));
  static_cast<void>(folder.file("texts/food/a", "oven oven"));
  kedge::TextCollector collector(plain_text());
  collector.add("oven oven", "food/a", "food");
  collector.add("rope tide", "sea/b", "sea");
  for (const kedge::Corpus<>& corpus :
       {kedge::read_text_folder(folder.path / "texts", plain_text()),
        kedge::read_mallet(folder.file("lines", "food/a food oven oven\nsea/b sea rope tide\n"), plain_text()),
        std::move(collector).finish()}) {
    CHECK(holds(dense(corpus), {{2, 0, 0}, {0, 1, 1}}));
    CHECK(corpus.info().names == Strings{"food/a", "sea/b"});
    CHECK(corpus.info().labels == Strings{"food", "sea"});
  }
  kedge::TextCollector nameless;
  nameless.add("rope");
  const kedge::Corpus<> one = std::move(nameless).finish();
  CHECK(one.documents() == 1);
}

TEST_CASE("1.0: stop words and the default filter", "[1.0]") {
  const Folder folder;
  const auto has = [](const Strings& words, const char* word) { return std::ranges::count(words, word) > 0; };
  CHECK(has(kedge::english_stop_words(), "the"));
  CHECK(has(kedge::russian_stop_words(), "что"));
  CHECK(kedge::read_stop_words(folder.file("list", "a, b # c\nd")) == Strings{"a", "b", "d"});
  CHECK(kedge::read_stop_words(folder.file("latin", "\xe0"), "windows-1252") == Strings{"\xc3\xa0"});
  const kedge::WordFilter filter = kedge::default_word_filter(1000);
  CHECK(filter.min_documents >= 1);
}

// The last two were fitted to counts, so their words decide how text is split: only "guided" has a capital.
TEST_CASE("1.0: saved models split text and infer alike", "[1.0]") {
  for (const char* name : {"text", "text-settings", "counts", "guided"}) {
    for (const kedge::Model<>& model : open_twice(name)) {
      const kedge::Corpus<> query =
          kedge::read_text(saved(name, "query.txt"), kedge::TextOptions::like(model.vocabulary()));
      check_text(description_of(query), saved(name, "text-words.txt"));
      check_matrix(model.transform(query), saved(name, "text-theta.tsv"));
    }
  }
}

}  // namespace release_1_0
