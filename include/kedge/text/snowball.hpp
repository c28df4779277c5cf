#pragma once

// Needs Snowball's libstemmer: link kedge::stemming.

#include <libstemmer.h>

#include <cerrno>
#include <memory>
#include <new>
#include <string>
#include <string_view>

#include "kedge/text/options.hpp"

namespace kedge {

/// Returns Snowball's stemmer for an ISO 639-1 code, and throws if there is none. Give this function as
/// `TextOptions::stemmer`. Include `kedge/text/snowball.hpp`, and link `kedge::stemming`.
inline Stemmer snowball_stemmer(const std::string& language) {
  errno = 0;
  const std::shared_ptr<sb_stemmer> stemmer(sb_stemmer_new(language == "nb" ? "no" : language.c_str(), "UTF_8"),
                                            sb_stemmer_delete);
  if (!stemmer && errno == ENOMEM) {
    throw std::bad_alloc();
  }
  detail::require(stemmer != nullptr, "Snowball has no stemmer for the language ", detail::excerpt(language),
                  "; do without stems (`stem`), or name the right language (`language`)");
  return [stemmer](std::string_view word) {
    const sb_symbol* stem =
        sb_stemmer_stem(stemmer.get(), reinterpret_cast<const sb_symbol*>(word.data()), static_cast<int>(word.size()));
    if (stem == nullptr) {
      throw std::bad_alloc();
    }
    return std::string(reinterpret_cast<const char*>(stem), detail::to_size(sb_stemmer_length(stemmer.get())));
  };
}

}  // namespace kedge
