#pragma once

#include <nlohmann/json.hpp>

#include <sstream>
#include <string>
#include <vector>

#include "commands.hpp"
#include "support/files.hpp"

namespace kedge::test {

/// Lines on three themes.
inline std::string themed_text() {
  const std::array<std::array<std::string, 4>, 3> themes{
      {{"Ship", "anchor", "tide", "rope"}, {"печь", "мука", "соль", "хлеб"}, {"star", "orbit", "comet", "moon"}}};
  detail::Random random(1);
  std::string text;
  for (std::size_t d = 0; d < 150; ++d) {
    for (int token = 0; token < 12; ++token) {
      text += "the " + detail::at(themes.at(d % 3), random.below(4)) + ", ";
    }
    text += '\n';
  }
  return text;
}

struct Outcome {
  int status;
  std::string out;
  std::string log;
};

/// Runs kedge commands in a scratch folder. An argument that starts with @ names a file there.
class Shell : public Scratch {
 public:
  [[nodiscard]] std::vector<std::string> words_of(const std::string& line) const {
    std::vector<std::string> words;
    std::istringstream fields(line);
    for (std::string word; fields >> word;) {
      words.push_back(word.starts_with('@') ? path(word.substr(1)) : word);
    }
    return words;
  }

  [[nodiscard]] Outcome run(const std::string& line) const {
    std::ostringstream out;
    std::ostringstream log;
    const int status = cli::run(words_of(line), {out, log});
    return {status, out.str(), log.str()};
  }

  Outcome succeed(const std::string& line) const {  // NOLINT(modernize-use-nodiscard): often run for its files
    Outcome outcome = run(line);
    CAPTURE(line, outcome.log);
    REQUIRE(outcome.status == 0);
    return outcome;
  }

  [[nodiscard]] nlohmann::json json(const std::string& line) const {
    return nlohmann::json::parse(succeed(line + " --json").out);
  }

  void check_fails(const std::string& line, int status, const std::string& message) const {
    CAPTURE(line);
    const Outcome outcome = run(line);
    CHECK(outcome.status == status);
    CHECK_THAT(outcome.log, says(message));
    CHECK(outcome.out.empty());
  }
};

}  // namespace kedge::test
