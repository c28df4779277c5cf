#include "failure.hpp"

#include <unicode/uclean.h>

#include <cstdlib>
#include <iostream>
#include <new>

#include "kedge/core/os/writing.hpp"
#include "kedge/core/strings/printable.hpp"

namespace kedge::cli {
namespace {

[[noreturn]] void end_with_error() {
  remove_drafts();
  report_present_exception({std::cout, std::cerr});
  std::_Exit(bad_data);
}

void* or_end(void* memory) {
  if (memory == nullptr) {
    end_with_error();
  }
  return memory;
}

}  // namespace

int status_of(const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const UsageError&) {
    return bad_usage;
  } catch (const ColumnError&) {
    return bad_usage;
  } catch (const Interrupted& interrupted) {
    return interrupted.status;
  } catch (...) {
    return bad_data;
  }
}

void report(Console console, const char* message, int status) noexcept {
  constexpr const char* no_memory = "kedge: out of memory\n";
  if (std::string_view(message).ends_with(std::bad_alloc().what())) {
    console.log << no_memory;
    return;
  }
  try {
    console.log << "kedge: " + printable(in_flags(message)) + (status == bad_usage ? " (see --help)\n" : "\n");
  } catch (const std::bad_alloc&) {
    console.log << no_memory;
  }
}

void report_present_exception(Console console) noexcept {
  try {
    std::rethrow_exception(std::current_exception() ? std::current_exception()
                                                    : std::make_exception_ptr(std::bad_alloc()));
  } catch (const std::exception& error) {
    report(console, error.what(), bad_data);
  } catch (...) {
    report(console, "an unknown error", bad_data);
  }
}

void handle_fatal_errors() {
  static_cast<void>(std::atexit(remove_drafts));
  std::set_terminate(end_with_error);
}

void handle_icu_memory() {
  UErrorCode status = U_ZERO_ERROR;
  u_setMemoryFunctions(
      nullptr, [](const void*, std::size_t size) { return or_end(std::malloc(size)); },
      [](const void*, void* old, std::size_t size) { return or_end(std::realloc(old, size)); },
      [](const void*, void* memory) { std::free(memory); }, &status);
}

}  // namespace kedge::cli
