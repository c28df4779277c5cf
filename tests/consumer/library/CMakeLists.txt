find_package(kedge 1.0 REQUIRED)
find_package(kedge 1.0 REQUIRED COMPONENTS gzip text tables html stemming mpi)

add_library(topics SHARED topics.cpp)
target_include_directories(topics PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(topics PUBLIC kedge::kedge kedge::gzip kedge::text kedge::tables kedge::html kedge::stemming
  kedge::mpi)
# So that one build is of the headers alone.
if(NOT KEDGE_REPOSITORY)
  target_link_libraries(topics PUBLIC kedge::compiled)
endif()

add_library(compiled-topics INTERFACE)
target_link_libraries(compiled-topics INTERFACE kedge::compiled)

install(TARGETS topics compiled-topics EXPORT topics-targets)
install(EXPORT topics-targets DESTINATION share/cmake/topics)
