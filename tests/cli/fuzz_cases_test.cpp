#include "fuzz/targets.hpp"
#include "support/files.hpp"

namespace kedge::test {

TEST_CASE("each reader takes the fuzzer's good cases and refuses its bad ones", "[io]") {
  for (const auto& target : fuzz::targets()) {
    for (const auto& file : std::filesystem::directory_iterator(KEDGE_TESTS_DIR "/fuzz/cases/" + target.first)) {
      CAPTURE(file.path().string());
      CHECK(fuzz::accepts(target.first, read_file(file.path())) == file.path().filename().string().starts_with("good"));
    }
  }
}

}  // namespace kedge::test
