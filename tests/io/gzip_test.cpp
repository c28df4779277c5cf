#include "kedge/io/gzip.hpp"

#include "kedge/io/uci.hpp"
#include "support/files.hpp"

namespace kedge::test {

TEST_CASE("a gzip file reads as its contents, unless it is damaged", "[io]") {
  Scratch scratch;
  const std::string path = scratch.path("docword.gz");
  gzFile file = gzopen(path.c_str(), "wb");
  gzputs(file, "1\n2\n2\n1 1 3\n1 2 4\n");
  gzclose(file);
  CHECK(read_uci(open_gzip(path)).tokens() == 7);

  std::string bytes = read_file(path);
  CHECK_THROWS_WITH(read_uci(path), says("unpack it"));
  CHECK_THROWS_WITH(read_uci(open_gzip(scratch.write("short.gz", bytes.substr(0, bytes.size() - 3)))),
                    says("short.gz is truncated"));
  ++bytes[bytes.size() - 6];
  CHECK_THROWS_WITH(read_uci(open_gzip(scratch.write("bad.gz", bytes))), says("bad.gz: incorrect data check"));
  CHECK_THROWS_WITH(open_gzip(scratch.path("absent.gz")), says("No such file"));
}

}  // namespace kedge::test
