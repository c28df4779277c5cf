#pragma once

#include <cstdint>
#include <functional>

#include "commands.hpp"

namespace kedge::cli {

/// This process's place among those that run the command.
struct Cluster {
  int rank = 0;
  int size = 1;
  /// Returns once every rank has called it, and throws if one has failed instead.
  std::function<void()> wait = [] {};
  /// Whether the digest is the same as on rank 0. Every rank must call it.
  std::function<bool(std::uint64_t)> agrees = [](std::uint64_t) { return true; };
};

/// Runs `work` on every MPI rank. Only rank 0 is heard, and a failure on any rank is reported once and ends all with
/// the same status.
void run_on_ranks(Console console, const std::function<void(Console, const Cluster&)>& work);

}  // namespace kedge::cli
