#pragma once

#include <sstream>

#include "kedge/corpus/split.hpp"
#include "kedge/fit.hpp"
#include "kedge/io/model_file.hpp"

namespace kedge::test {

inline Model<> reloaded(const Model<>& model) {
  std::stringstream file;
  save_model(file, model);
  return load_model(file);
}

/// `step` documents a call, with a save and a load between calls.
inline Model<> updated_in_steps(Model<> model, const Corpus<>& documents, Index step,
                                const Regularizers<>& regularizers = {}) {
  for (const detail::Range rows : detail::split_evenly(documents.documents(), step)) {
    model = reloaded(update(model, select_documents(documents, detail::ids_in(rows)), {}, regularizers));
  }
  return model;
}

}  // namespace kedge::test
