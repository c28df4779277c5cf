#pragma once

#include "kedge/io/sink.hpp"
#include "kedge/model/model.hpp"

namespace kedge {

/// Writes a JSON object whose five members are the arguments of `pyLDAvis.prepare`. Words are matched as in
/// `Model::transform()`. Words that the model lacks are not counted. pyLDAvis needs at least two topics.
template <Real Scalar>
void write_ldavis(const Sink& sink, const Model<Scalar>& model, const AnyDocuments<Scalar>& documents,
                  const Execution& execution = {});

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/io/impl/ldavis.hpp"
#endif
