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

TEST_CASE("every member of a gzip file is read, and only zeros may follow the last", "[io]") {
  Scratch scratch;
  const auto packed = [](const std::string& text) {
    std::ostringstream out;
    gzipped(out).write([&](std::ostream& stream) { stream << text; });
    return out.str();
  };
  const auto unpacked = [&](const std::string& bytes) {
    return detail::read_bytes(open_gzip(scratch.write("file.gz", bytes)), 1U << 30U);
  };
  const std::string zeros(200000, '\0');
  CHECK(unpacked(packed("one") + packed("") + packed("two") + zeros) == "onetwo");
  CHECK(unpacked(packed(zeros + "end")) == zeros + "end");
  CHECK(unpacked("plain" + zeros + "\x1f\x8b") == "plain" + zeros + "\x1f\x8b");
  CHECK(unpacked("").empty());
  CHECK_THROWS_WITH(unpacked(packed("one") + 'x' + packed("two").substr(1)), says("file.gz is damaged"));
  CHECK_THROWS_WITH(unpacked(packed("one") + zeros + packed("two")), says("file.gz is damaged"));
  CHECK_THROWS_WITH(unpacked(packed("one") + "\x1fx" + packed("two").substr(2)), says("incorrect header"));
  CHECK_THROWS_WITH(unpacked(packed("one") + "\x1f"), says("truncated"));
}

TEST_CASE("a long write reaches a compressor in pieces that 32 bits can count", "[io]") {
  const std::string text = std::string(5 * detail::stream_buffer_bytes + 7, 'x') + "end";
  std::string received;
  detail::PushStream stream([&](std::string_view piece) {
    CHECK(piece.size() <= detail::stream_buffer_bytes);
    received += piece;
  });
  stream << text << std::flush;
  CHECK(received == text);
}

}  // namespace kedge::test
