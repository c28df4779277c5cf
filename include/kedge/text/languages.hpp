#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "kedge/core/error.hpp"
#include "kedge/text/stop_lists/asian.hpp"
#include "kedge/text/stop_lists/english.hpp"
#include "kedge/text/stop_lists/germanic.hpp"
#include "kedge/text/stop_lists/other_european.hpp"
#include "kedge/text/stop_lists/romance.hpp"
#include "kedge/text/stop_lists/slavic.hpp"

namespace kedge {
namespace detail {

struct Language {
  std::string_view code;
  std::string_view stop_list;
  /// The first and last of each range of letters that no other language here has.
  std::u32string_view own_letters{};
  /// Words that lose their vowel and stand before an apostrophe.
  std::string_view elided{};
  /// I has no dot in lower case, and what follows an apostrophe is an ending.
  bool is_turkic = false;
};

/// Where two fit a text equally, the earlier is taken.
inline constexpr std::array<Language, 27> languages{{
    {"en", stop_lists::english},
    {"ru", stop_lists::russian},
    {"de", stop_lists::german, U"ßß"},
    {"fr", stop_lists::french, U"", "c d j l m n s t qu jusqu lorsqu puisqu quoiqu quelqu presqu"},
    {"es", stop_lists::spanish},
    {"pt", stop_lists::portuguese},
    {"it", stop_lists::italian, U"",
     "c d l m n s t v un all dall dell nell sull coll quell quest tutt nessun ciascun qualcun senz anch com cos dov "
     "quand quant gl degl mezz"},
    {"nl", stop_lists::dutch},
    {"sv", stop_lists::swedish},
    {"da", stop_lists::danish},
    {"no", stop_lists::norwegian},
    {"fi", stop_lists::finnish},
    {"pl", stop_lists::polish, U"ąąęęłłżż"},
    {"cs", stop_lists::czech, U"ěěřřůů"},
    {"uk", stop_lists::ukrainian, U"єєїїґґ"},
    {"ca", stop_lists::catalan, U"", "d l m n s t"},
    {"ro", stop_lists::romanian, U"șșțț"},
    {"hu", stop_lists::hungarian, U"őőűű"},
    {"el", stop_lists::greek, U"άώ"},
    {"tr", stop_lists::turkish, U"ğğİı", "", true},
    {"id", stop_lists::indonesian},
    {"ar", stop_lists::arabic, U"ةة"},
    {"fa", stop_lists::persian, U"پپچچژژگگ"},
    {"hi", stop_lists::hindi, U"\u0905\u0939"},
    {"zh", stop_lists::chinese},
    {"ja", stop_lists::japanese, U"ぁヺ"},
    {"ko", stop_lists::korean, U"가힣"},
}};

/// Any code of two letters names a language, since a stemmer may know more of them. Such a one has no list.
inline Language language_named(std::string_view code) {
  const auto* found = std::ranges::find(languages, code == "nb" ? "no" : code, &Language::code);
  return found != languages.end() ? *found : Language{.code = code, .stop_list = "", .is_turkic = code == "az"};
}

}  // namespace detail

/// The ISO 639-1 codes of the languages that have a built-in stop list.
inline std::vector<std::string> stop_list_languages() {
  std::vector<std::string> codes(detail::languages.size());
  std::ranges::transform(detail::languages, codes.begin(), &detail::Language::code);
  std::ranges::sort(codes);
  return codes;
}

}  // namespace kedge
