#include "kedge/core/os/output_file.hpp"
#include "kedge/core/os/writing.hpp"

#include "kedge/io/sink.hpp"
#include "kedge/io/source.hpp"
#include "support/files.hpp"

namespace kedge::test {
namespace {

namespace fs = std::filesystem;

constexpr uid_t nobody = 65534;

void put_new(const Sink& sink) {
  sink.write([](std::ostream& out) { out << "new"; });
}

}  // namespace

TEST_CASE("a failed write leaves the old file and no draft", "[core]") {
  Scratch scratch;
  const std::string path = scratch.write("file", "old");
  const auto fail_midway = [](std::ostream& out) {
    out << "new";
    out.setstate(std::ios::badbit);
  };
  CHECK_THROWS_WITH(Sink(path).write(fail_midway), says("cannot write"));
  CHECK(read_file(path) == "old");
  CHECK(scratch.files() == 1);
  CHECK_THROWS_WITH(put_new(scratch.path("absent/file")), says("No such file"));
  CHECK_THROWS_WITH(put_new(scratch.path("")), says("it is a directory"));
}

TEST_CASE("writing through a link keeps the link, the owner and the permissions", "[core]") {
  Scratch scratch;
  const std::string target = scratch.write("target", "old");
  fs::permissions(target, fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read);
  const uid_t owner = chown(target.c_str(), nobody, nobody) == 0 ? nobody : geteuid();
  fs::create_symlink("target", scratch.path("link"));
  put_new(scratch.path("link"));
  CHECK(fs::is_symlink(scratch.path("link")));
  CHECK(read_file(target) == "new");
  struct stat status{};
  REQUIRE(stat(target.c_str(), &status) == 0);
  CHECK((status.st_mode & 0777U) == 0640);
  CHECK(status.st_uid == owner);
}

TEST_CASE("a link to a file that does not exist yet leads to it", "[core]") {
  const Scratch scratch;
  fs::create_symlink("second", scratch.path("first"));
  fs::create_symlink("target", scratch.path("second"));
  CHECK(destination_of(scratch.path("first")).file == destination_of(scratch.path("target")).file);
  put_new(scratch.path("first"));
  CHECK(fs::is_symlink(scratch.path("first")));
  CHECK(read_file(scratch.path("target")) == "new");
  fs::create_symlink("loop", scratch.path("loop"));
  CHECK_THROWS_WITH(put_new(scratch.path("loop")), says("loop"));
}

TEST_CASE("a read-only file and a disk without room are refused before the work", "[core]") {
  Scratch scratch;
  const std::string path = scratch.write("file", "old");
  CHECK_NOTHROW(check_writable(path, 100));
  CHECK_THROWS_WITH(check_writable(path, std::uintmax_t{1} << 62U), says("but its disk has"));
  fs::permissions(path, fs::perms::owner_read);
  CHECK_THROWS_WITH(check_writable(path), says("read-only"));
  CHECK_THROWS_WITH(put_new(path), says("read-only"));
  CHECK(read_file(path) == "old");
  CHECK(scratch.files() == 1);
}

TEST_CASE("another user's file in a sticky folder is refused before the work", "[core]") {
  if (geteuid() != 0) {
    std::cout << "skipped: only root can act as another user\n";
    return;
  }
  Scratch scratch;
  const std::string path = scratch.write("file", "old");
  fs::permissions(path, fs::perms::all);
  const bool is_sticky = GENERATE(true, false);
  fs::permissions(scratch.path(""), is_sticky ? fs::perms::all | fs::perms::sticky_bit : fs::perms::all);
  REQUIRE(seteuid(nobody) == 0);
  if (is_sticky) {
    CHECK_THROWS_WITH(check_writable(path), says("cannot write over"));
  } else {
    CHECK_NOTHROW(put_new(path));
  }
  REQUIRE(seteuid(0) == 0);
}

TEST_CASE("a descriptor's name writes to it as it is open", "[core]") {
  Scratch scratch;
  const std::string path = scratch.write("log", "old ");
  const detail::File log("write", path, [&] { return detail::os::open(path, O_WRONLY | O_APPEND); });
  fs::create_symlink(detail::concat("/dev/fd/", log.descriptor()), scratch.path("link"));
  put_new(scratch.path("link"));
  log.write(" last");
  CHECK(read_file(path) == "old new last");

  std::array<int, 2> ends{};
  REQUIRE(pipe(ends.data()) == 0);
  CHECK_THROWS_WITH(check_writable(detail::concat("/dev/fd/", ends[0])), says("cannot write"));
  put_new(detail::concat("/dev/fd/", ends[1]));
  close(ends[1]);
  CHECK(detail::read_bytes({detail::stream_of_file("pipe", [&] { return ends[0]; }), "pipe"}, 99) == "new");
}

TEST_CASE("a set of files is replaced whole or not at all", "[core]") {
  Scratch scratch;
  const std::string old = scratch.write("old", "old");
  {
    FileSet files;
    for (const char* name : {"old", "fresh", "last"}) {
      put_new(files.add(scratch.path(name)));
    }
    fs::create_directory(scratch.path("last"));
    CHECK_THROWS_WITH(files.commit(), says("last"));
  }
  CHECK(read_file(old) == "old");
  CHECK(scratch.files() == 2);

  FileSet files;
  put_new(files.add(old));
  put_new(files.add(scratch.path("fresh")));
  files.commit();
  CHECK(read_file(old) + read_file(scratch.path("fresh")) == "newnew");
  CHECK(scratch.files() == 3);
}

TEST_CASE("drafts can be removed while they are being written", "[core]") {
  const Scratch scratch;
  FileSet files;
  put_new(files.add(scratch.path("file")));
  CHECK(scratch.files() == 1);
  remove_drafts();
  CHECK(scratch.files() == 0);
}

}  // namespace kedge::test
