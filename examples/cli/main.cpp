#include <unistd.h>

#include <cstdlib>
#include <iostream>

#include "commands.hpp"
#include "kedge/core/draft.hpp"

int main(int argc, char** argv) {
  // OpenMP exits, and some destructors of other libraries terminate, when they have no memory.
  static_cast<void>(std::atexit(kedge::remove_drafts));
  std::set_terminate([] {
    kedge::remove_drafts();
    kedge::cli::report_present_exception({std::cout, std::cerr});
    std::_Exit(kedge::cli::bad_data);
  });
  return kedge::cli::run({argv + 1, argv + argc}, {std::cout, std::cerr, isatty(STDERR_FILENO) == 1});
}
