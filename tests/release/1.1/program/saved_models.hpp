#pragma once

// Compares what a saved model gives now with what it gave in 1.1.

#include "description.hpp"

namespace release_1_1 {

using release_1_0::check_matrix, release_1_0::check_text;

inline std::filesystem::path saved(const std::string& model, const std::string& file) {
  return std::filesystem::path(KEDGE_TESTS_DIR) / "release/1.1/models" / model / file;
}

/// The model as 1.1 saved it, and as this release saves it again. Both must hold all that it held.
inline std::vector<kedge::Model<>> open_twice(const std::string& name) {
  std::vector models{kedge::load_model(saved(name, "model.kedge"))};
  std::stringstream file;
  kedge::save_model(file, models.front());
  models.push_back(kedge::load_model(file));
  for (const kedge::Model<>& model : models) {
    check_text(description_of_levels(model), saved(name, "contents.txt"), {.share = 1e-6});
  }
  return models;
}

}  // namespace release_1_1
