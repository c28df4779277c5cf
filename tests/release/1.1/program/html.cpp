#include <kedge/text/html.hpp>

#include "text.hpp"

namespace release_1_1 {

TEST_CASE("1.1: HTML gives the text that a reader sees", "[1.1]") {
  CHECK(kedge::text_of_html("a < b") == "a < b");
  kedge::TextOptions options = plain_english();
  options.html_parser = kedge::text_of_html;
  CHECK(words_of("<p>rope</p><p>caf&eacute;</p><script>tide</script>", options) == Strings{"rope", "caf\xc3\xa9"});
}

}  // namespace release_1_1
