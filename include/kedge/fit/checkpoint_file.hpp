#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "kedge/core/archive.hpp"
#include "kedge/core/os/output_file.hpp"
#include "kedge/core/os/writing.hpp"
#include "kedge/core/ranks.hpp"

namespace kedge::detail {

/// What a checkpoint must share with the fit that resumes from it, as hashes.
struct FitIdentity {
  std::size_t documents = 0;
  std::size_t options = 0;
};

/// Keeps the state of a fit between passes. Each rank has its own file, and keeps the one before it too, since a kill
/// can come when only some ranks have saved.
class CheckpointFile {
 public:
  using State = FunctionRef<void(Archive&)>;

  CheckpointFile(const std::filesystem::path& path, FitIdentity identity, Ranks ranks)
      : newest_(paths_of(path, ranks)[0]),
        previous_(paths_of(path, ranks)[1]),
        identity_(identity),
        ranks_(std::move(ranks)) {
    require(!destination_of(newest_).is_direct, "the checkpoint ", newest_.string(), " must be an ordinary file");
    const int newest = passes_in(newest_);
    const int previous = ranks_.size > 1 ? passes_in(previous_) : none;
    const auto common = static_cast<int>(std::ranges::min(ranks_.gather(std::max(newest, previous))));
    if (!ranks_.any(common == none || (common != newest && common != previous))) {
      resumed_ = common == newest ? newest_ : previous_;
      saved_passes_ = common;
    }
    check_writable(newest_);
  }

  /// This rank's newest file, the one before it, and a save in progress.
  static std::array<std::filesystem::path, 3> paths_of(std::filesystem::path path, const Ranks& ranks) {
    path += ranks.size > 1 ? concat('.', ranks.rank, "-of-", ranks.size) : "";
    return {path, path.string() + ".kedge-previous", path.string() + draft_ending};
  }

  [[nodiscard]] bool can_resume() const { return !resumed_.empty(); }

  /// It may read just the beginning of what was saved.
  void load(const State& state) const {
    Archive archive = reader(resumed_);
    Header header;
    archive(header);
    state(archive);
  }

  /// Does nothing within `every` passes of the last save.
  void save(int passes, int every, const State& state) {
    if (saved_passes_ != none && passes - saved_passes_ < every) {
      return;
    }
    OutputFile file(newest_, draft_ending);
    file.write([&](std::ostream& out) {
      out << magic;
      Archive archive(false, [&](std::span<char> bytes) {
        const std::size_t seal = hash_of(bytes);
        out.write(bytes.data(), std::ssize(bytes)).write(reinterpret_cast<const char*>(&seal), sizeof(seal));
      });
      Header header{identity_, passes};
      archive(header);
      state(archive);
    });
    // A newest file that the other ranks never reached must not displace the one that was resumed from.
    if (std::error_code missing; ranks_.size > 1 && std::exchange(resumed_, {}) != previous_) {
      std::filesystem::rename(newest_, previous_, missing);
    }
    file.commit();
    saved_passes_ = passes;
  }

 private:
  static constexpr std::string_view magic = "kedge checkpoint 5\n";
  /// Always the same, so that kills leave no more than one draft.
  static constexpr const char* draft_ending = ".kedge-part";
  static constexpr int none = -1;

  struct Header {
    FitIdentity identity{};
    std::int64_t passes = 0;
  };

  static std::size_t hash_of(std::span<const char> bytes) {
    return std::hash<std::string_view>{}({bytes.data(), bytes.size()});
  }

  static Archive reader(const std::filesystem::path& path) {
    const std::shared_ptr<std::istream> file = open_to_read(path);
    std::string first_line(magic.size(), '\0');
    file->read(first_line.data(), std::ssize(first_line));
    require(first_line == magic, path.string(),
            " is not a checkpoint of this version of kedge, so it is left as it is");
    return {true, [file, name = path.string()](std::span<char> bytes) {
              std::size_t seal = 0;
              file->read(bytes.data(), std::ssize(bytes)).read(reinterpret_cast<char*>(&seal), sizeof(seal));
              require(file->good() && seal == hash_of(bytes), "the checkpoint ", name,
                      " is damaged or from another build; delete it to start again");
            }};
  }

  [[nodiscard]] int passes_in(const std::filesystem::path& path) const {
    if (!std::filesystem::exists(path)) {
      return none;
    }
    Header header;
    reader(path)(header);
    const bool same_documents = header.identity.documents == identity_.documents;
    require(same_documents && header.identity.options == identity_.options, "the checkpoint ", path.string(),
            " is of a fit with other ", same_documents ? "options" : "documents", "; delete it to start again");
    return static_cast<int>(header.passes);
  }

  std::filesystem::path newest_;
  std::filesystem::path previous_;
  std::filesystem::path resumed_;
  FitIdentity identity_;
  Ranks ranks_;
  int saved_passes_ = none;
};

}  // namespace kedge::detail
