#include "support/words.hpp"

namespace kedge::test {

TEST_CASE("a document loses only the stop words of its own language", "[text]") {
  const Corpus<> corpus = read_text(KEDGE_TESTS_DIR "/inputs/two-languages.txt");
  CHECK(bag_of(corpus, 1) == "war man die country");
  const Corpus<> later =
      collected({"The man did not die in the war.", "Die Suppe war kalt, und man ist nicht satt."}, like_saved(corpus));
  CHECK(bag_of(later, 0) == "man die war");
  CHECK(bag_of(collected({"War: man dies"}, like_saved(corpus)), 0) == "war man dies");
  CHECK(bag_of(later, 1) == "suppe kalt satt");
}

TEST_CASE("capitals among small letters are no stop word", "[text]") {
  const TextOptions english{.settings = {.stop_words = default_stop_words(), .language = "en"}};
  CHECK(bag_of("Tell us who runs it: the US and the WHO, with IT staff.", english) == "runs us who it staff");
  CHECK(bag_of("WHO BROKE IT FOR US", english) == "broke");
}

TEST_CASE("emoji are counted, and kept if they are asked for", "[text]") {
  const std::string text = "late 😡😡 parcel📦 😡";
  CHECK(bag_of(text) == "late parcel");
  CHECK(step_named(collected({text}), "emoji").tokens == 4);
  CHECK(bag_of(text, {.kept_words = {"😡"}}) == "late 😡:3 parcel");
  CHECK(bag_of("😡 📦", like_saved(collected({text}, {.kept_words = {"😡"}}))) == "😡");
  CHECK_THROWS_WITH(bag_of(text, {.kept_words = {"?!"}}), says("cannot keep '?!'"));
}

TEST_CASE("a collector decodes its texts as a file's are", "[text]") {
  CHECK(bag_of("r\xe9sum\xe9", {.encoding = "latin1"}) == "résumé");
  CHECK_THROWS_WITH(bag_of("r\xe9sum\xe9"), says("text 1") && says("not UTF-8"));
}

TEST_CASE("text that many documents repeat gets a note", "[text]") {
  Words notes;
  Words texts = sentences_with("moss holds rain", 100);
  collected(texts, {.notes = &notes});
  CHECK(notes.empty());
  for (std::size_t i = 0; i < texts.size(); i += 5) {
    texts[i] += " this message is meant for the named person and no other";
  }
  collected(texts, {.notes = &notes});
  CHECK_THAT(detail::listed(notes), says("20% of the documents repeat the text 'this message is meant"));
}

}  // namespace kedge::test
