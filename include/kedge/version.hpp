#pragma once

// A program written against one version works with every later one of the same major number. CMake reads these too.

// NOLINTBEGIN(modernize-macro-to-enum): for #if
#define KEDGE_VERSION_MAJOR 1
#define KEDGE_VERSION_MINOR 1
#define KEDGE_VERSION_PATCH 0
// NOLINTEND(modernize-macro-to-enum)
