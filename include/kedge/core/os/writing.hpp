#pragma once

// What a program may do before it writes files, and if it is killed while it does.

#include <filesystem>

namespace kedge {

/// Throws the error that writing `bytes` to the path would give, as far as that can be known before the work. It
/// changes nothing.
void check_writable(const std::filesystem::path& path, std::uintmax_t bytes = 0);

/// Removes the hidden drafts of up to 64 files that are being written, for a program that is about to end. A signal
/// handler may call it, on the thread that writes them.
void remove_drafts() noexcept;

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/core/os/impl/writing.hpp"
#endif
