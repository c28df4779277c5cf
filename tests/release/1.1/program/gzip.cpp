#include <kedge/io/gzip.hpp>

#include "support.hpp"

namespace release_1_1 {

TEST_CASE("1.1: any sink can be compressed", "[1.1]") {
  const Folder folder;
  std::ostringstream bytes;
  kedge::write_uci(kedge::gzipped(bytes), three_themes());
  CHECK(bytes.str().starts_with("\x1f\x8b"));
  CHECK(are_near(dense(kedge::read_uci(kedge::open_gzip(folder.file("docword.gz", bytes.str())))),
                 dense(three_themes())));
}

}  // namespace release_1_1
