#pragma once

// One function for each reader, shared by libFuzzer and by the test that replays its cases. Bad input may throw
// `Error`; anything else is a bug.

#include <map>
#include <sstream>
#include <stdexcept>
#include <string>

#include "kedge/io/ldac.hpp"
#include "kedge/io/matrix_market.hpp"
#include "kedge/io/model_file.hpp"
#include "kedge/io/model_header.hpp"
#include "kedge/io/svmlight.hpp"
#include "kedge/io/uci.hpp"
#include "kedge/io/vowpal_wabbit.hpp"
#include "kedge/text/html.hpp"
#include "kedge/text/json_lines.hpp"
#include "kedge/text/mallet.hpp"
#include "kedge/text/snowball.hpp"
#include "kedge/text/table.hpp"
#include "kedge/text/text.hpp"

namespace kedge::fuzz {

/// Whatever was read must be a valid corpus, so it must survive being written and read again.
inline void check_round_trip(const Corpus<>& corpus) {
  if (corpus.documents() > 10000) {
    return;
  }
  std::stringstream text;
  write_uci(text, corpus);
  try {
    if (const auto again = read_uci(text); std::ranges::equal(again.values(), corpus.values())) {
      return;
    }
  } catch (const Error& error) {
    throw std::logic_error(error.what());
  }
  throw std::logic_error("a corpus changed on its way through a file");
}

/// The bytes as a whole file, and then as a body under valid checksums, which mutation would never find.
inline void load_as_model(std::istream& input) {
  const std::string body = detail::read_bytes(input, 1U << 20U);
  std::istringstream file(body.starts_with(detail::model_magic) ? body : detail::model_header({body}, 1) + body);
  const Model<> model = load_model(file);
  if (!model.top_words(0).empty() && model.inference().steps <= 100 &&
      model.transform(Matrix<>::Ones(1, model.words())).hasNaN()) {
    throw std::logic_error("a loaded model gave NaN");
  }
}

inline const std::map<std::string, void (*)(std::istream&)>& targets() {
  static const TextOptions text{.settings = {.stop_words = {"the"}}};
  static const TextOptions web{.settings = {.stop_words = {"the", "wi_fi x"}, .stem = true, .phrases = true},
                               .kept_words = {"a b"},
                               .passage_words = 3,
                               .drop_duplicates = true,
                               .html_parser = text_of_html,
                               .stemmer = snowball_stemmer};
  static const TableOptions table{.text_columns = {"text"}, .name_column = "id"};
  static const std::map<std::string, void (*)(std::istream&)> all{
      {"uci", [](std::istream& in) { check_round_trip(read_uci(in)); }},
      {"ldac", [](std::istream& in) { check_round_trip(read_ldac(in)); }},
      {"mm", [](std::istream& in) { check_round_trip(read_matrix_market(in)); }},
      {"svmlight", [](std::istream& in) { check_round_trip(read_svmlight(in)); }},
      {"vw", [](std::istream& in) { check_round_trip(read_vowpal_wabbit(in)); }},
      {"vocabulary", [](std::istream& in) { read_vocabulary(in); }},
      {"text", [](std::istream& in) { check_round_trip(read_text(in, text)); }},
      {"mallet", [](std::istream& in) { check_round_trip(read_mallet(in, text)); }},
      {"web", [](std::istream& in) { check_round_trip(read_text(in, web)); }},
      {"csv", [](std::istream& in) { check_round_trip(read_table(in, table, text)); }},
      {"jsonl", [](std::istream& in) { check_round_trip(read_json_lines(in, table, text)); }},
      {"model", load_as_model}};
  return all;
}

/// Whether the target took the bytes.
inline bool accepts(const std::string& target, const std::string& bytes) {
  std::istringstream input(bytes);  // NOLINT(misc-const-correctness): the target reads it
  try {
    targets().at(target)(input);
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace kedge::fuzz
