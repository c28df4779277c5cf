#pragma once

#include <array>
#include <string_view>

#include "kedge/text/stop_lists/asian.hpp"
#include "kedge/text/stop_lists/english.hpp"
#include "kedge/text/stop_lists/germanic.hpp"
#include "kedge/text/stop_lists/other_european.hpp"
#include "kedge/text/stop_lists/romance.hpp"
#include "kedge/text/stop_lists/slavic.hpp"

namespace kedge::detail {

struct Language {
  std::string_view code;
  std::string_view stop_list;
  /// Prose in it is sure to have some of these.
  std::string_view commonest{};
  /// The first and last of each range of letters that no other language here has.
  std::u32string_view own_letters{};
  /// Words that lose their vowel and stand before an apostrophe.
  std::string_view elided{};
  /// I has no dot in lower case, and what follows an apostrophe is an ending.
  bool is_turkic = false;
};

/// Where two fit a text equally, the earlier is taken.
inline constexpr std::array<Language, 27> known_languages{{
    {"en", stop_lists::english, "the and of to is that"},
    {"ru", stop_lists::russian, "не на что это из по"},
    {"de", stop_lists::german, "der die das und ist nicht", U"ßß"},
    {"fr", stop_lists::french, "le la les des et est une", U"",
     "c d j l m n s t qu jusqu lorsqu puisqu quoiqu quelqu presqu"},
    {"es", stop_lists::spanish, "el la los las que una"},
    {"pt", stop_lists::portuguese, "os as não uma que do", U"", "d"},
    {"it", stop_lists::italian, "il di che la non una", U"",
     "c d l m n s t v un all dall dell nell sull coll quell quest tutt nessun ciascun qualcun senz anch com cos dov "
     "quand quant gl degl mezz"},
    {"nl", stop_lists::dutch, "de het een van niet"},
    {"sv", stop_lists::swedish, "och att det är inte"},
    {"da", stop_lists::danish, "og at det er ikke"},
    {"no", stop_lists::norwegian, "og det er ikke til"},
    {"fi", stop_lists::finnish, "ja on ei että se"},
    {"pl", stop_lists::polish, "nie się na że jest", U"ąąęęłłżż"},
    {"cs", stop_lists::czech, "se na je že to", U"ěěřřůů"},
    {"uk", stop_lists::ukrainian, "не на що та це", U"єєїїґґ"},
    {"ca", stop_lists::catalan, "el la els les que amb", U"", "d l m n s t"},
    {"ro", stop_lists::romanian, "și de în nu este", U"șșțț"},
    {"hu", stop_lists::hungarian, "az és hogy nem egy", U"őőűű"},
    {"el", stop_lists::greek, "και το της να", U"άώ"},
    {"tr", stop_lists::turkish, "ve bir bu için", U"ğğİı", "", true},
    {"id", stop_lists::indonesian, "yang dan di ini"},
    {"ar", stop_lists::arabic, "في من على", U"ةة"},
    {"fa", stop_lists::persian, "در به از که", U"پپچچژژگگ"},
    {"hi", stop_lists::hindi, "के है में और", U"\u0905\u0939"},
    {"zh", stop_lists::chinese, "的 了 是 在"},
    {"ja", stop_lists::japanese, "の は に を", U"ぁヺ"},
    {"ko", stop_lists::korean, "그 및 수 등", U"가힣"},
}};

/// Any code of two letters names a language, since a stemmer may know more of them. Such a one has no list.
inline Language language_named(std::string_view code) {
  for (const Language& language : known_languages) {
    if (language.code == (code == "nb" ? "no" : code)) {
      return language;
    }
  }
  return {.code = code, .stop_list = "", .is_turkic = code == "az"};
}

}  // namespace kedge::detail
