#pragma once

// Each source of kedge::compiled includes some public headers, then their bodies from impl/, and lists their
// templates. It is compiled once for float. A second copy, for double, leaves what is no template to the first.

namespace kedge {
#ifdef KEDGE_IN_DOUBLE
using Precision = double;
#else
using Precision = float;
#endif
}  // namespace kedge

// For a function whose name is not overloaded.
#define KEDGE_INSTANTIATE(...) template decltype(__VA_ARGS__) __VA_ARGS__
