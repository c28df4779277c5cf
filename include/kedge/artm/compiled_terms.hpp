#pragma once

// kedge::compiled holds the terms of the built-in functors. A caller without optimisation would run its own copies tens
// of times slower.

#include "kedge/regularizers/biterms.hpp"
#include "kedge/regularizers/coherence.hpp"
#include "kedge/regularizers/decorrelation.hpp"
#include "kedge/regularizers/document_graph.hpp"
#include "kedge/regularizers/label_balance.hpp"
#include "kedge/regularizers/net_plsa.hpp"
#include "kedge/regularizers/prior.hpp"
#include "kedge/regularizers/repulsion.hpp"
#include "kedge/regularizers/specified_sparsity.hpp"
#include "kedge/regularizers/time_smoothing.hpp"
#include "kedge/regularizers/topic_selection.hpp"
#include "kedge/tokens/moving_product.hpp"
#include "kedge/tokens/moving_sum.hpp"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are keywords and types
#define KEDGE_TERMS(TEMPLATE, Scalar)                                                            \
  TEMPLATE void Biterms::add_phi_term(PhiBlock<Scalar>&) const;                                  \
  TEMPLATE void Coherence::add_phi_term(PhiBlock<Scalar>&) const;                                \
  TEMPLATE void Decorrelation::add_phi_term(PhiBlock<Scalar>&) const;                            \
  TEMPLATE void LabelBalance::add_phi_term(PhiBlock<Scalar>&) const;                             \
  TEMPLATE void NetPlsa::add_phi_term(PhiBlock<Scalar>&) const;                                  \
  TEMPLATE void detail::PhiPrior<+1>::add_phi_term(PhiBlock<Scalar>&) const;                     \
  TEMPLATE void detail::PhiPrior<-1>::add_phi_term(PhiBlock<Scalar>&) const;                     \
  TEMPLATE void DocumentGraph::add_theta_term(ThetaRow<Scalar>&) const;                          \
  TEMPLATE void TopicSelection::add_theta_term(ThetaRow<Scalar>&) const;                         \
  TEMPLATE void detail::ThetaPrior<+1>::add_theta_term(ThetaRow<Scalar>&) const;                 \
  TEMPLATE void detail::ThetaPrior<-1>::add_theta_term(ThetaRow<Scalar>&) const;                 \
  TEMPLATE detail::PhiTerm<Scalar> Repulsion::prepare_phi_term(PhiBlock<Scalar>&) const;         \
  TEMPLATE detail::PhiTerm<Scalar> SpecifiedSparsity::prepare_phi_term(PhiBlock<Scalar>&) const; \
  TEMPLATE detail::PhiTerm<Scalar> TimeSmoothing::prepare_phi_term(PhiBlock<Scalar>&) const;     \
  TEMPLATE void MovingProduct::adjust_tokens(TokenRows<Scalar>&) const;                          \
  TEMPLATE void MovingSum::adjust_tokens(TokenRows<Scalar>&) const
// NOLINTEND(bugprone-macro-parentheses)

#ifdef KEDGE_COMPILED
namespace kedge {
KEDGE_TERMS(extern template, float);
KEDGE_TERMS(extern template, double);
}  // namespace kedge
#endif
