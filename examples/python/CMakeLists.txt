cmake_minimum_required(VERSION 3.24)
project(kedge-python LANGUAGES CXX)

find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

# A source archive brings the library with it.
set(library ${PROJECT_SOURCE_DIR}/library)
if(NOT EXISTS ${library})
  set(library ${PROJECT_SOURCE_DIR}/../..)
endif()
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
option(KEDGE_COMPILED_DOUBLE "The estimator works in float" OFF)
add_subdirectory(${library} kedge EXCLUDE_FROM_ALL)

# Built for speed, not size, since the linker may prefer the module's copy of an inline function to the library's.
nanobind_add_module(_core NOMINSIZE NB_SUPPRESS_WARNINGS binding/module.cpp)
kedge_configure_target(_core)
target_link_libraries(_core PRIVATE kedge::compiled)
nanobind_add_stub(stub MODULE _core OUTPUT _core.pyi PYTHON_PATH $<TARGET_FILE_DIR:_core> DEPENDS _core)

install(TARGETS _core DESTINATION kedge)
install(FILES ${PROJECT_BINARY_DIR}/_core.pyi DESTINATION kedge)
