#pragma once

// Compares what a saved model gives now with what it gave in 1.2.

#include "description.hpp"

namespace release_1_2 {

using release_1_0::check_matrix, release_1_0::check_text;

inline std::filesystem::path saved(const std::string& file) {
  return std::filesystem::path(KEDGE_TESTS_DIR) / "release/1.2/models" / file;
}

/// The model as 1.2 saved it, and as this release saves it again. Both must hold all that it held.
inline std::vector<kedge::Model<>> open_twice(const std::string& name) {
  std::vector models{kedge::load_model(saved(name + "/model.kedge"))};
  std::stringstream file;
  kedge::save_model(file, models.front());
  const std::string bytes = file.str();
  models.push_back(kedge::load_model(std::as_bytes(std::span(bytes))));
  for (const kedge::Model<>& model : models) {
    check_text(description_of(model), saved(name + "/contents.txt"), {.share = 1e-6});
  }
  return models;
}

}  // namespace release_1_2
