#pragma once

// The boundary of the CMake target kedge::compiled, which defines KEDGE_COMPILED. A public header declares its entry
// points, and the header of the same name in impl/ defines them. Without the macro, the first includes the second. With
// it, only the library's own sources in cmake/compiled/ do.

// KEDGE_FUNC marks a definition in impl/ that is no template.
#ifndef KEDGE_COMPILED
#define KEDGE_FUNC inline
#elif !defined(KEDGE_FUNC)
#define KEDGE_FUNC
#endif
