# A release's folder is never rewritten. The next release adds its own.
add_subdirectory(1.0)
add_subdirectory(1.1)
add_subdirectory(1.2)
