#pragma once

// The arithmetic of the adaptors. It does not depend on the type of the regularizer inside, so it is compiled once.

#include <span>
#include <string_view>

#include "kedge/core/function_ref.hpp"
#include "kedge/core/padded_matrix.hpp"
#include "kedge/regularizers/concepts.hpp"

namespace kedge::detail {

template <Real Scalar>
using InnerOnPhi = FunctionRef<PhiTerm<Scalar>(PhiBlock<Scalar>&)>;
template <Real Scalar>
using InnerOnTheta = FunctionRef<void(ThetaRow<Scalar>&)>;

template <Real Scalar>
PhiTerm<Scalar> scaled_by_topic(PhiTerm<Scalar> inner, Row<Scalar> factors);

template <Real Scalar>
void add_scaled_term(InnerOnTheta<Scalar> inner, Scalar factor, ThetaRow<Scalar>& row);

/// Rescales a term to the share `tau` of the tokens, as `Relative` describes.
template <Real Scalar>
PhiTerm<Scalar> relative_term(PhiTerm<Scalar> term, double tau, double gamma, PhiBlock<Scalar>& whole);

/// A copy with zeros in all other topics.
template <Real Scalar>
PaddedMatrix<Scalar> only_topics(const BlockView<const Scalar>& rows, std::span<const Index> topics);

template <Real Scalar>
PhiTerm<Scalar> term_on_topics(InnerOnPhi<Scalar> inner, std::span<const Index> topics, PhiBlock<Scalar>& whole);

template <Real Scalar>
void add_term_on_topics(InnerOnTheta<Scalar> inner, std::span<const Index> topics, ThetaRow<Scalar>& row);

/// A copy with zeros for the words of all other modalities.
template <Real Scalar>
PaddedMatrix<Scalar> only_modality(const BlockView<const Scalar>& rows, const Vocabulary& vocabulary,
                                   std::string_view modality);

template <Real Scalar>
PhiTerm<Scalar> term_on_modality(InnerOnPhi<Scalar> inner, std::string_view modality, PhiBlock<Scalar>& whole);

}  // namespace kedge::detail

#ifndef KEDGE_COMPILED
#include "kedge/regularizers/impl/adapted_terms.hpp"
#endif
