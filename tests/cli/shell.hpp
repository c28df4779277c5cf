#pragma once

#include <nlohmann/json.hpp>

#include <iomanip>
#include <map>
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

/// Runs kedge commands in a scratch folder. An argument that starts with @ names a file there, and one that starts
/// with % names a file in tests/inputs. Double quotes enclose an argument with blanks.
class Shell : public Scratch {
 public:
  [[nodiscard]] std::vector<std::string> words_of(const std::string& line) const {
    std::vector<std::string> words;
    std::istringstream fields(line);
    for (std::string word; fields >> std::quoted(word);) {
      word = word.starts_with('%') ? KEDGE_TESTS_DIR "/inputs/" + word.substr(1) : word;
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

/// A shell with the model "help", whose topics are billing, delivery, login and battery.
class HelpDesk : public Shell {
 public:
  using Sizes = std::vector<std::pair<std::string, int>>;

  HelpDesk() { succeed("fit %train.csv --text-column text --topics 4 --out @help"); }

  /// The one among whose first ten words this is.
  [[nodiscard]] int topic_of(const std::string& word, const std::string& model = "@help") const {
    const nlohmann::json all = json("topics " + model);
    for (const nlohmann::json& topic : all["topics"]) {
      if (std::ranges::any_of(topic["words"], [&](const nlohmann::json& each) { return each["word"] == word; })) {
        return topic["topic"];
      }
    }
    return -1;
  }

  /// Each level of `effects` with its documents.
  [[nodiscard]] Sizes sizes(const std::string& arguments) const {
    Sizes found;
    const nlohmann::json all = json("effects @help " + arguments);
    for (const nlohmann::json& row : all["effects"]) {
      if (row["topic"] == 0) {
        found.emplace_back(row["level"], row["documents"]);
      }
    }
    return found;
  }

  /// One topic's share at each level of `effects`.
  [[nodiscard]] std::map<std::string, double> shares(const std::string& arguments, int topic) const {
    std::map<std::string, double> found;
    const nlohmann::json all = json("effects " + arguments);
    for (const nlohmann::json& row : all["effects"]) {
      if (row["topic"] == topic) {
        found[row["level"]] = row["share"];
      }
    }
    return found;
  }
};

}  // namespace kedge::test
