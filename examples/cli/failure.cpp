#include "failure.hpp"

#include <new>

#include "kedge/core/printable.hpp"

namespace kedge::cli {

int status_of(const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const UsageError&) {
    return bad_usage;
  } catch (const Interrupted&) {
    return interrupted;
  } catch (...) {
    return bad_data;
  }
}

void report(Console console, const std::string& message, int status) {
  const std::string plain = message == std::bad_alloc().what() ? "out of memory" : detail::printable(message);
  console.log << "kedge: " << plain << (status == bad_usage ? " (see --help)\n" : "\n");
}

}  // namespace kedge::cli
