find_package(kedge 1.0 REQUIRED)

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE topics kedge::kedge)

# These differ from kedge::compiled in how Eigen allocates, so they must not link.
foreach(flag -mavx2 -fsanitize=address)
  string(MAKE_C_IDENTIFIER with${flag} name)
  add_executable(${name} EXCLUDE_FROM_ALL main.cpp ../library/topics.cpp)
  target_include_directories(${name} PRIVATE ../library)
  target_compile_options(${name} PRIVATE -O0 ${flag})
  target_link_options(${name} PRIVATE ${flag})
  target_link_libraries(${name} PRIVATE kedge::compiled)
endforeach()
