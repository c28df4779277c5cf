#pragma once

#include <cstddef>
#include <span>

#include "kedge/io/sink.hpp"
#include "kedge/io/source.hpp"
#include "kedge/model/model.hpp"

namespace kedge {

/// Saves a model whole, with its vocabulary, inference settings and report. The same model gives the same bytes.
/// If saving fails, an older file is left as it was.
///
/// @include save_model.cpp
template <Real Scalar>
void save_model(const Sink& sink, const Model<Scalar>& model);

/// Loads a model that `save_model()` wrote, in either precision. A foreign, truncated, corrupted or newer file each
/// gets its own error. A stream is left at the first byte after the model.
template <Real Scalar = float>
Model<Scalar> load_model(const Source& source);

/// Loads a model from the bytes of its file, such as `std::as_bytes(std::span(buffer))`. The model does not refer to
/// them, and any bytes after it are ignored.
template <Real Scalar = float>
Model<Scalar> load_model(std::span<const std::byte> bytes);

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/io/impl/model_file.hpp"
#endif
