#pragma once

// How a command ends when it does not succeed.

#include <exception>
#include <ostream>
#include <stdexcept>
#include <string>

#include "flag_names.hpp"
#include "support.hpp"

namespace kedge::cli {

/// Results go to `out`; progress, notes and errors to `log`.
struct Console {
  std::ostream& out;
  std::ostream& log;
  bool log_is_terminal = false;
};

inline constexpr int bad_data = 1;
inline constexpr int bad_usage = 2;

/// As a shell gives it.
constexpr int status_after(int signal) { return 128 + signal; }

/// Arguments that parse but make no sense together.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A signal ended a fit, whose model has been saved.
struct Interrupted : std::runtime_error {
  Interrupted(const std::string& message, int signal) : std::runtime_error(message), status(status_after(signal)) {}

  int status;
};

/// A failure that the user has been told of.
struct Reported : std::exception {
  explicit Reported(int exit_status) : status(exit_status) {}

  int status;
};

int status_of(const std::exception_ptr& failure);
void report(Console console, const char* message, int status) noexcept;
void report_present_exception(Console console) noexcept;

/// OpenMP exits, and some destructors of other libraries terminate, when they have no memory. From now on that ends
/// the program as any other error does.
void handle_fatal_errors();

/// Likewise for ICU, which can crash or hang when an allocation fails. Call it before ICU is used.
void handle_icu_memory();

/// Makes a usage error of whatever `check` refuses.
template <class Check>
void check_usage(const Check& check) {
  try {
    check();
  } catch (const Error& error) {
    throw UsageError(error.what());
  }
}

}  // namespace kedge::cli
