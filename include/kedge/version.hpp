#pragma once

/// @file
/// These macros give the version of kedge. CMake reads them too.

// NOLINTBEGIN(modernize-macro-to-enum): for #if
/// A program written against one version works with every later version of the same major number.
#define KEDGE_VERSION_MAJOR 1
/// This rises with a release that adds features.
#define KEDGE_VERSION_MINOR 2
/// This rises with a release that only fixes bugs.
#define KEDGE_VERSION_PATCH 0
// NOLINTEND(modernize-macro-to-enum)
