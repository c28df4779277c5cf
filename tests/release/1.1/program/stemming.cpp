#include <kedge/text/snowball.hpp>

#include "support.hpp"

namespace release_1_1 {

TEST_CASE("1.1: Snowball stems a language by its code", "[1.1]") {
  const kedge::Stemmer stem = kedge::snowball_stemmer("en");
  CHECK(stem("sailing") == "sail");
  CHECK_THROWS_AS(kedge::snowball_stemmer("zz"), kedge::Error);
}

}  // namespace release_1_1
