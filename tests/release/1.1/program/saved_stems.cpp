#include <kedge/text/html.hpp>
#include <kedge/text/snowball.hpp>

#include "text.hpp"

namespace release_1_1 {

TEST_CASE("1.1: a saved model removes HTML, takes stems and joins phrases alike", "[1.1]") {
  check_saved_text("stems", {.html_parser = kedge::text_of_html, .stemmer = kedge::snowball_stemmer});
}

}  // namespace release_1_1
