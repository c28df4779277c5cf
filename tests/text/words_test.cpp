// Which words of a text are kept, and which are joined.

#include <set>

#include "kedge/corpus/split.hpp"
#include "support/words.hpp"

namespace kedge::test {
namespace {

/// Each has `more`, words of one of five themes, and two words that fall anywhere. Most have the first theme.
Words themed_texts(const std::string& more) {
  detail::Random random(1);
  Words texts(1500, more);
  for (std::string& text : texts) {
    const Index theme = std::max<Index>(random.below(15) - 10, 0);
    for (int token = 0; token < 30; ++token) {
      text += ' ' + (random.below(4) == 0 ? std::string(random.below(2) == 0 ? "blah" : "meh")
                                          : invented_word(20 * theme + random.below(20)));
    }
  }
  return texts;
}

Words languages_of(const Words& texts) {
  return collected(texts).vocabulary().text_summary().value_or(TextSummary()).languages;
}

}  // namespace

TEST_CASE("the language is the one whose list covers most of the text", "[text]") {
  const auto [code, text, bag] = GENERATE(table<std::string, std::string, std::string>({
      {"en", "There would be the war over their car", "war car"},
      {"de", "Dabei wurde ihnen das Haus nicht mehr verkauft", "haus verkauft"},
      {"fr", "Nous avons une maison qui leur plaît", "maison plaît"},
      {"es", "Ellos tienen una casa pero nosotros estamos lejanos", "casa lejanos"},
      {"pt", "Eles não têm uma casa mas nós temos barco", "casa barco"},
      {"it", "Questa casa della nonna non era stata venduta", "casa nonna venduta"},
      {"nl", "Zij hebben het huis niet aan ons verkocht", "huis verkocht"},
      {"sv", "Och de hade inte något hus från början", "hus början"},
      {"fi", "Heillä ei ollut taloa mutta meillä on vene", "taloa vene"},
      {"pl", "Oni nie mają domu który był kupiony", "domu kupiony"},
      {"cs", "Který z nich nebyl ještě doma", "doma"},
      {"ru", "Которые из них были в этом доме", "доме"},
      {"uk", "Вони були у цьому будинку який є", "будинку"},
      {"el", "Αυτό είναι το σπίτι της οικογένειας", "σπίτι οικογένειας"},
      {"tr", "Bu ev onların için değil ama bahçe", "ev bahçe"},
      {"ar", "هذه مدرسة في التي على", "مدرسة"},
      {"hi", "यह उनका घर है और", "घर"},
      {"zh", "我们的学校和他们", "学校"},
      {"ja", "これは学校です", "学校"},
      {"ko", "그리고 학교 것이 있다", "학교"},
  }));
  CHECK(languages_of({text}) == Words{code});
  CHECK_THAT(' ' + bag_of(text) + ' ', says(' ' + bag + ' '));
  CHECK(collected({text}).words() <= std::ranges::count(bag, ' ') + 2);
}

TEST_CASE("a language can be given, a text can have two, and keywords have none", "[text]") {
  const auto first_of = [](const std::string& code) {
    const detail::Language& language = detail::language_named(code);
    return detail::concat(language.commonest, ' ', language.stop_list.substr(0, 1000), " moss");
  };
  CHECK(languages_of({first_of("fi"), first_of("fi"), first_of("sv")}) == Words{"fi", "sv"});
  CHECK(languages_of({"net income", "men wear", "tram door"}).empty());
  CHECK(languages_of(Words(200, "car loan, son piano, la crosse")).empty());
  CHECK(bag_of("die car", {.settings = {.stop_words = default_stop_words(), .language = "de"}}) == "car");
  CHECK_THROWS_WITH(bag_of("", {.settings = {.language = "German"}}), says("ISO 639-1"));
  CHECK_THROWS_WITH(stop_words_of("xx"), says("only for ar, ca"));
  Words notes;
  CHECK(bag_of("ja ning", {.settings = {.stop_words = default_stop_words(), .language = "et"}, .notes = &notes}) ==
        "ja ning");
  CHECK_THAT(detail::listed(notes), says("no stop list for 'et'"));
}

TEST_CASE("every list is long, and stops each of its own entries", "[text]") {
  for (const std::string& code : stop_list_languages()) {
    CAPTURE(code);
    const Words list = stop_words_of(code);
    CHECK(list.size() > 300);
    const TextOptions options{.settings = {.stop_words = default_stop_words(), .language = code},
                              .filter = WordFilter{}};
    CHECK(collected(list, options).vocabulary().spellings().empty());
  }
}

TEST_CASE("one's own stop words replace the list or join it, and go through the same steps as the text", "[text]") {
  const std::string text = "The Wi-Fi drops near the e-reader, 博物馆 关门 博物, in New York, a new node.js node";
  Words notes;
  TextOptions options{.notes = &notes};
  for (const char* entry : {"WIFI", "博物馆", "new_york", "node.js", "!?", "a b c d e"}) {
    options.settings.stop_words.emplace_back(entry);
  }
  CHECK(bag_of(text, options) == "drops e-reader 关门 博物 new node");
  CHECK_THAT(detail::listed(notes), says("cannot match") && says("'!?', 'a b c d e'"));
  CHECK(bag_of(text, like_saved(collected({text}, options))) == "drops e-reader 关门 博物 new node");
  CHECK(bag_of("the tram and the bus", {.settings = {.stop_words = {"Tram"}}}) == "the:2 and bus");
  CHECK(bag_of("the US and the May", {.kept_words = {"US"}}) == "us");
  CHECK(bag_of("The US and us", {.settings = {.keep_case = true, .stop_words = default_stop_words()}}) == "US");
}

TEST_CASE("stop words are read however they are listed", "[text]") {
  const auto [file, words] = GENERATE(table<std::string, Words>({
      {"\xef\xbb\xbf# mine\r\none, two\r\n\r\nc# # note", {"one", "two", "c#"}},
      {"und   | a note about moss\n | more\noder;aber|doch", {"und", "oder", "aber", "doch"}},
      {"\"\",\"x\"\n\"1\",\"moss\"\n\"2\",\"tree fern\"\n", {"moss", "tree fern"}},
      {R"(["moss", "fern"])", {"moss", "fern"}},
  }));
  std::istringstream list(file);
  CHECK(read_stop_words(list) == words);
}

TEST_CASE("frequent words that tell nothing go, but no subject does for being common", "[text]") {
  const Words texts = themed_texts("tram");
  const Corpus<> corpus = collected(texts);
  const Words examples = step_named(corpus, "tell nothing").examples;
  CHECK(std::set(examples.begin(), examples.end()) == std::set<std::string>{"blah", "meh"});
  CHECK(corpus.words() == 101);
  CHECK(corpus.vocabulary().find("tram"));
  CHECK(bag_of("blah tram meh", like_saved(corpus)) == "tram");

  CHECK(collected(texts, {.kept_words = {"Blah"}}).words() == 102);
  CHECK(collected(texts, {.settings = {}}).words() == 103);
  CHECK(step_named(collected(texts, {.max_share = 0.9}), "too many").words == 3);
}

TEST_CASE("no word is removed for being frequent where a list applies, or where it is no function word", "[text]") {
  const Words texts = themed_texts("tram");
  CHECK(collected(texts, {.settings = {.stop_words = default_stop_words(), .language = "en"}}).words() == 103);
  CHECK(collected(themed_texts("and this is the tram")).words() == 103);
  Words long_words = texts;
  for (std::string& text : long_words) {
    for (std::size_t at = 0; (at = text.find(" blah", at)) != std::string::npos; ++at) {
      text.replace(at, 5, " international");
    }
  }
  CHECK(collected(long_words).words() == 103);
}

TEST_CASE("where documents have no topics, no word is said to tell nothing of them", "[text]") {
  detail::Random random(2);
  Words texts(500);
  for (int token = 0; token < 20000; ++token) {
    detail::at(texts, token % 500) += ' ' + invented_word(random.below(100));
  }
  CHECK(collected(texts).words() == 100);
}

TEST_CASE("collocations of up to four words are joined, in new text too", "[text]") {
  Words texts = sentences_with("Climate change; the rule of law, and United Nations Security Council", 60);
  const Words others = sentences_with("climate. Change, moss, of; rain", 10);
  texts.insert(texts.end(), others.begin(), others.end());
  TextOptions options{.filter = WordFilter{.min_documents = 10}};
  options.settings.phrases = true;
  const Corpus<> corpus = collected(texts, options);
  const std::string phrases = "climate_change rule_of_law united_nations_security_council";
  CHECK_THAT(bag_of(corpus), says(phrases));
  CHECK(bag_of("climate change, Rule of Law; united_nations_security_council", like_saved(corpus)) == phrases);
  CHECK(bag_of("climate, change", like_saved(corpus)) == "climate change");
  CHECK(spelled_in(corpus.vocabulary(), "Climate Change") == "climate_change");
  CHECK(spelled_in(corpus.vocabulary(), "Absent") == "Absent");

  options.settings.stop_words.emplace_back("climate_change");
  options.kept_words = {"of rain"};
  CHECK(!collected(texts, options).vocabulary().find("climate_change"));
  options = {.settings = {.phrases = true}, .kept_words = {"night_tram"}};
  CHECK(bag_of("a night tram by night", options) == "night_tram by night");
}

TEST_CASE("a collocation is one by its normalised mutual information", "[text]") {
  // With n_ab = 10 and n_a = n_b = 10 + apart, the score passes 0.5 where n > (10 + apart)^4 / 1000, which is 810.
  const Index tokens = GENERATE(790, 830);
  Words texts(10, "moss rain");
  texts.resize(30, "moss, rain");
  for (Index i = 60; i < tokens; ++i) {
    texts.push_back(invented_word(i));
  }
  CHECK(collected(texts, {.settings = {.phrases = true}}).vocabulary().find("moss_rain").has_value() == (tokens > 810));
}

TEST_CASE("repeated texts keep their rows, but can be left out of training", "[text]") {
  Words texts = sentences_with("moss", 30);
  texts.resize(45, "Late TRAM! https://t.co/a");
  texts.emplace_back("late tram https://t.co/b");
  texts.emplace_back("tram late");
  Words notes;
  CHECK(collected(texts, {.notes = &notes}).empty_documents() == 0);
  CHECK_THAT(detail::listed(notes), says("31% of the documents repeat") && says("`drop_duplicates`"));
  const Corpus<> corpus = collected(texts, {.drop_duplicates = true});
  CHECK(corpus.documents() == 47);
  CHECK(corpus.empty_documents() == 15);
  CHECK(bag_of(corpus, 30) == "late tram");
  CHECK(step_named(corpus, "repeated").documents == 15);
  CHECK(collected(texts, like_saved(corpus)).empty_documents() == 0);
}

TEST_CASE("the summary accounts for every token, and is saved with a model", "[text]") {
  Words texts = sentences_with("the moss of 2020 @bob", 30);
  texts.emplace_back("the of");
  const Corpus<> corpus = collected(texts);
  const TextSummary summary = corpus.vocabulary().text_summary().value_or(TextSummary());
  CHECK(to_string(summary) ==
        "language: en (recognised; `language` sets another)\n"
        "text: 31 documents; kept 8 words, and 60 of 212 tokens\n"
        "  removed links, addresses and @handles (30 tokens, 30 documents)\n"
        "  removed numbers and short words (1 word, 30 tokens)\n"
        "  removed stop words (2 words, 62 tokens, 1 document): the, of\n"
        "  removed words in too few documents (30 words, 30 tokens)\n");
  const auto recipe = corpus.vocabulary().text_settings().value_or(TextSettings()).recipe;
  CHECK(*like_saved(corpus).settings.recipe == *recipe);

  Words notes;
  collected({detail::listed(themed_texts(""))}, {.notes = &notes});
  CHECK_THAT(detail::listed(notes), says("45000 tokens on average") && says("`passage_words"));
}

TEST_CASE("a text gives the same corpus on any threads, on disk, and by its own recipe", "[text]") {
  Words texts = themed_texts("Climate change. The govern- ment of https://t.co/a. Government!");
  for (std::size_t i = 0; i < texts.size(); ++i) {
    texts[i] += std::string(i % 100 == 0 ? 100000 : 1, ' ') + (i % 3 == 0 ? "e-mail" : "Email");
  }
  TextOptions options{.passage_words = 20, .drop_duplicates = true, .execution = {.threads = 1}};
  options.settings.phrases = true;
  const Corpus<> one = collected(texts, options);
  options.execution.threads = 3;
  TextCollector on_disk(options, OnDisk{});
  for (const std::string& text : texts) {
    on_disk.add(text);
  }
  TextOptions again = like_saved(one);
  again.min_documents = 5;
  again.passage_words = 20;
  again.drop_duplicates = true;
  for (const Corpus<>& other :
       {collected(texts, options), std::move(on_disk).finish().load(), collected(texts, again)}) {
    CHECK(other.vocabulary() == one.vocabulary());
    CHECK(other.info() == one.info());
    CHECK(std::ranges::equal(other.values(), one.values()));
    CHECK(other.document_frequencies() == one.document_frequencies());
  }
  CHECK(collected(texts, options).vocabulary().text_summary() == one.vocabulary().text_summary());
  CHECK(select_documents(one, {one.documents() - 1}).info().sources == std::vector<Index>{1499});
}

TEST_CASE("a spool gives back its bytes on either side of its limit", "[text]") {
  detail::Spool spool({}, GENERATE(std::size_t{0}, std::size_t{5}, std::size_t{100}));
  spool.append("moss");
  spool.append(" rain");
  std::string out(9, '.');
  CHECK(spool.read(2, out) == 7);
  CHECK(out == "ss rain..");
}

TEST_CASE("Chinese words that the dictionary cuts are whole again where they recur", "[text]") {
  const Corpus<> corpus = collected(sentences_with("我们的服务器。他们在学习中文", 40));
  CHECK_THAT(bag_of(corpus), says("服务器 学习 中文"));
  CHECK(spelled_in(corpus.vocabulary(), "服务器") == "服务器");
}

TEST_CASE("a kept word may be short, or several words", "[text]") {
  const Corpus<> corpus = collected({"vitamin C and D at the night tram"}, {.kept_words = {"c", "Night Tram"}});
  CHECK(bag_of(corpus) == "vitamin c night_tram");
  CHECK(bag_of("c d night tram", like_saved(corpus)) == "c night_tram");
  CHECK(bag_of("new york, new. York", {.settings = {.stop_words = {"new york"}}}) == "new york");
}

}  // namespace kedge::test
