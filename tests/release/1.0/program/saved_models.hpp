#pragma once

// Compares what a saved model gives now with what it gave in 1.0.

#include <cstdlib>
#include <iterator>

#include "description.hpp"

namespace release_1_0 {

inline std::filesystem::path saved(const std::string& model, const std::string& file) {
  return std::filesystem::path(KEDGE_TESTS_DIR) / "release/1.0/models" / model / file;
}

inline Strings fields_of(const std::string& line) {
  std::istringstream fields(line);
  return {std::istream_iterator<std::string>(fields), {}};
}

/// A number may differ by `share` of itself, and by `margin`.
struct Tolerance {
  double share = 0;
  double margin = 0;
};

inline bool fields_agree(const std::string& found, const std::string& wanted, Tolerance tolerance) {
  char* found_end = nullptr;
  char* wanted_end = nullptr;
  const double a = std::strtod(found.c_str(), &found_end);
  const double b = std::strtod(wanted.c_str(), &wanted_end);
  const bool are_numbers = *found_end == '\0' && *wanted_end == '\0' && std::isfinite(b);
  return found == wanted || (are_numbers && std::abs(a - b) <= tolerance.share * std::abs(b) + tolerance.margin);
}

inline void check_text(const std::string& text, const std::filesystem::path& record, Tolerance tolerance = {}) {
  std::istringstream found_lines(text);
  std::istringstream wanted_lines(contents_of(record));
  CAPTURE(record.string());
  std::string found;
  for (std::string wanted; std::getline(wanted_lines, wanted);) {
    REQUIRE(std::getline(found_lines, found).good());
    CAPTURE(found, wanted);
    CHECK(std::ranges::equal(fields_of(found), fields_of(wanted), [&](const std::string& a, const std::string& b) {
      return fields_agree(a, b, tolerance);
    }));
  }
  CHECK(std::getline(found_lines, found).fail());
}

/// Kernels round differently, and inference takes many steps.
template <kedge::Real Scalar>
void check_matrix(const kedge::Matrix<Scalar>& matrix, const std::filesystem::path& record) {
  std::ostringstream out;
  kedge::write_tsv(out, matrix);
  check_text(out.str(), record, {.margin = std::same_as<Scalar, float> ? 1e-5 : 1e-12});
}

/// The model as 1.0 saved it, and as this release saves it again. Both must hold all that it held.
template <kedge::Real Scalar = float>
std::vector<kedge::Model<Scalar>> open_twice(const std::string& name) {
  std::vector models{kedge::load_model<Scalar>(saved(name, "model.kedge"))};
  std::stringstream file;
  kedge::save_model(file, models.front());
  models.push_back(kedge::load_model<Scalar>(file));
  for (const kedge::Model<Scalar>& model : models) {
    check_text(description_of(model), saved(name, "contents.txt"),
               {.share = std::same_as<Scalar, float> ? 1e-6 : 1e-14});
  }
  return models;
}

}  // namespace release_1_0
