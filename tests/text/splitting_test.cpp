// Where words begin and end, and how they are spelled.

#include "support/words.hpp"

namespace kedge::test {
namespace {

/// Strings of awkward pieces, which repeat so that the caches are used.
std::string awkward_text(detail::Random& random) {
  static const Words pieces{"a",   "Moss",   "rain",   "Straße", "é",      "e\u0301", "Якорь",  "ЁЖ",     "ΟΔΟΣ", "İ",
                            "ı",   "I",      "مدرسة",  "\u064e", "ـ",      "שלום",    "博物馆", "テレビ", "ﾃ",    "물",
                            "ไทย", "7",      "19",     " ",      " ",      " ",       " ",      "\n",     "\t",   "-",
                            "-",   "\u2010", "\u00ad", ".",      ",",      ";",       ":",      "'",      "’",    "\"",
                            "«",   "»",      "„",      "“",      "(",      ")",       "_",      "@",      "/",    "#",
                            "+",   "\u202f", "\u200b", "\u200d", "\u02bc", "ǅ",       "ſ",      "ĳ",      "œ",    "www",
                            "com", "http",   "://",    "\xff",   "😀",     "\u00b7"};
  std::string text;
  for (Index length = random.below(12); length > 0; --length) {
    text += detail::at(pieces, random.below(std::ssize(pieces)));
  }
  return text;
}

std::string tokens_of(detail::Splitter& splitter, const std::string& text) {
  std::string all;
  for (const detail::Token token : splitter.split(text)) {
    all.append(token.follows_mark() ? "|" : "~").append(splitter.forms()[token.form()]);
  }
  return all + detail::concat(" links ", splitter.links().size());
}

}  // namespace

TEST_CASE("the short cuts of splitting equal ICU", "[text]") {
  const TextSettings settings{.splitting = GENERATE(Splitting::words, Splitting::blanks),
                              .keep_markup = GENERATE(false, true)};
  detail::Splitter quick(settings);
  detail::Splitter whole(settings, false);
  detail::Random random(1);
  const auto compare = [&](const std::string& text) {
    if (tokens_of(quick, text) != tokens_of(whole, text)) {
      FAIL(text << ": " << tokens_of(quick, text) << " against " << tokens_of(whole, text));
    }
  };
  for (int i = 0; i < 20000; ++i) {
    compare(awkward_text(random));
  }
  for (UChar32 c = 1; c < 0x900; ++c) {
    std::string letter;
    detail::append_character(c, letter);
    compare(detail::concat(letter, " a", letter, "e ", letter, "-", letter, letter, ", (", letter, "u) ", letter, "."));
  }
  CHECK(quick.forms().size() > 5000);
}

TEST_CASE("the short cut of folding equals ICU", "[text]") {
  const TextSettings settings{.keep_case = GENERATE(false, true)};
  detail::Folding folding(settings, {GENERATE(as<std::string>{}, "fr", "tr")});
  Index taken = 0;
  for (UChar32 c = 1; c < 0x900; ++c) {
    std::string letter;
    detail::append_character(c, letter);
    for (const std::string& form : {letter + "Ab", "Ab" + letter, detail::concat("Ω", letter, letter)}) {
      if (const std::string key(folding.plain_key(form)); !key.empty()) {
        ++taken;
        REQUIRE(key == folding.key(folding.spelling(form)));
      }
    }
  }
  CHECK(taken > 3000);
}

TEST_CASE("words are matched by a folded key, and shown as the text mostly spells them", "[text]") {
  const auto [text, bag] = GENERATE(table<std::string, std::string>({
      {"Ο δρόμος της πόλης τῇ ὁδῷ ΔΡΟΜΟΣ δρόμος", "δρόμος:3 πόλης τῇ ὁδῷ"},
      {"Die Maße der Straße. Die Masse der Leute", "maße straße masse leute"},
      {"İlk gün İzmir için ilk uçak. Işık söndü ışık İzmir'de İçin", "ilk:2 gün izmir:2 uçak ışık:2 söndü"},
      {"İzmir and the izmir ICE", "izmir:2 ice"},
      {"ＵＳＢ USB ﾃﾚﾋﾞ テレビ ﬁre fire", "usb:2 テレビ:2 fire:2"},
      {"مدرسة مَدْرَسَة مدرســـة", "مدرسة:3"},
      {"ёлка елка ёлка за\u0301мок замок замок", "ёлка:3 замок:3"},
      {"e-mail email E-mail cœur coeur", "e-mail:3 cœur:2"},
      {"Brand™ area² rope…tide _sail_", "brand area rope tide sail"},
  }));
  CHECK(bag_of(text) == bag);
}

TEST_CASE("elided words and possessives are not part of a word", "[text]") {
  CHECK(bag_of("L'usine ferme et une usine ouvre. On parle d’usine parce qu'il pleut") ==
        "usine:3 ferme ouvre parle pleut");
  CHECK(bag_of("l'acqua dell'acqua nell’acqua") == "acqua:3");
  CHECK(bag_of("l'aigua d'aigua", {.settings = {.language = "ca"}}) == "aigua:2");
  CHECK(bag_of("est-ce une usine ou celle-ci") == "usine");
  CHECK(bag_of("the well-being and wellbeing of it") == "well-being:2");
  CHECK(bag_of("l‘usine, l´usine et l'usine") == "usine:3");
  CHECK(bag_of("The rope's end and O'Brien and the L'Oreal") == "rope end o'brien l'oreal");
}

TEST_CASE("words end at any blank, and at punctuation that lacks one", "[text]") {
  const auto [text, bag] = GENERATE(table<std::string, std::string>({
      {"Quel orage\u202f! Un orage\u00a0passe «\u202forage\u202f» Martin", "quel orage:3 un passe martin"},
      {"Soup was cold.Service slow,bread stale;tea", "soup was cold service slow bread stale tea"},
      {"the U.S. and us", "the u.s and us"},
      {"re:budget tram@night", "re budget tram night"},
      {"COVID-19 x-ray t-cell rope--tide 2019-2020", "covid-19 x-ray t-cell rope tide"},
      {"パーティションとリポジトリ・テレビ", "パーティション リポジトリ テレビ"},
      {"물 맛 좋은 집", "물 맛 좋은 집"},
      {"ภาษาไทยทำงาน", "ภาษา ไทย ทำงาน"},
  }));
  CHECK(bag_of(text, {.settings = {}}) == bag);
}

TEST_CASE("text that is split already stays so", "[text]") {
  const TextOptions options{.settings = {.splitting = Splitting::blanks}};
  CHECK(bag_of("博物馆\u3000区块链 人工智能", options) == "博物馆 区块链 人工智能");
  CHECK(bag_of("COVID-19 x-ray C++ C# c++ . l'eau well- known", options) ==
        "covid-19 x-ray c++:2 c# l'eau well- known");
}

TEST_CASE("a word that a hyphen cut at the end of a line is whole again", "[text]") {
  CHECK(bag_of("The govern-\nment signed the agree-\r\n  ment and a trea\u00ad\nty") ==
        "government signed agreement treaty");
  CHECK(bag_of("short-\nand long-term, well-\nknown well-known") == "short long-term well-known:2");
  CHECK(bag_of("rope-\n\ntide anti-\nNazi") == "rope tide anti-nazi");
  // Where line ends have become blanks, the rest of the text must vouch for the word.
  const Corpus<> corpus = collected({"govern- ment delayed- bags", "government"});
  CHECK(bag_of(corpus) == "government delayed bags");
  CHECK(bag_of("govern- ment delayed- bags delayedbags", like_saved(corpus)) == "government delayed bags delayedbags");
}

TEST_CASE("links, addresses and handles are no words", "[text]") {
  const std::string text =
      "Bridge (https://t.co/aa11) see:http://a.de/x?y=z www.moss.de/rain pic.twitter.com/Ab1 shop.com, "
      "jo.doe+x@mail.example.org @alice .@bob_1 #climate tea/cake 看https://a.cn/b博物";
  const Corpus<> corpus = collected({text}, {.settings = {}});
  CHECK(bag_of(corpus) == "bridge see climate tea cake 看 博物");
  const TextStep step = step_named(corpus, "links");
  CHECK(step.tokens == 9);
  CHECK(step.examples.empty());
  CHECK(bag_of("@alice https://moss.de/rain", {.settings = {.keep_markup = true}}) == "alice https moss de rain");
}

TEST_CASE("passages end with sentences, and know their documents", "[text]") {
  const Words texts{
      "Mr. Moss holds\nrain well. Trams run very late. Ships need strong rope. Bread needs a hot oven. Yes.", "",
      "aa bb cc dd ee ff gg hh ii jj kk ll mm nn oo pp qq rr ss tt uu vv ww xx"};
  const Corpus<> corpus = collected(texts, {.settings = {}, .passage_words = 8});
  CHECK(corpus.info().names == Words{"1#1", "1#2", "2#1", "3#1", "3#2", "3#3"});
  CHECK(corpus.info().sources == std::vector<Index>{0, 0, 1, 2, 2, 2});
  CHECK(corpus.info().openings[1] == "Ships need strong rope. Bread needs a hot oven. Yes.");
  CHECK(corpus.lengths() == std::vector<double>{9, 9, 0, 8, 8, 8});
  CHECK(collected(texts, like_saved(corpus)).lengths() == std::vector<double>{18, 0, 24});
  CHECK(collected({"我们喜欢学习中文。他们喜欢博物馆。"}, {.passage_words = 4}).documents() == 2);
}

TEST_CASE("links may be in any script, and prose is not taken for one", "[text]") {
  CHECK(collected({"josé@correo.es @josé_garcía иван@почта.рф https://hi.wikipedia.org/wiki/भारत_गणराज्य Example.COM "
                   "@bob.bsky.social @bob@mastodon.social"})
            .words() == 0);
  CHECK(bag_of("late.and/or Node.js/React bread@2.50 asp.net @bob.Thanks", {.settings = {}}) ==
        "late and or node js react bread asp net thanks");
}

}  // namespace kedge::test
