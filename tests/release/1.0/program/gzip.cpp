#include <kedge/io/gzip.hpp>

#include "support.hpp"

namespace release_1_0 {

TEST_CASE("1.0: gzip files are sources and sinks", "[1.0]") {
  const Folder folder;
  const kedge::Sink sink = kedge::create_gzip(folder.path / "docword.gz");
  kedge::write_uci(sink, three_themes());
  CHECK(contents_of(folder.path / "docword.gz").starts_with("\x1f\x8b"));
  const kedge::Source source = kedge::open_gzip(folder.path / "docword.gz");
  CHECK(are_near(dense(kedge::read_uci(source)), dense(three_themes())));
}

}  // namespace release_1_0
