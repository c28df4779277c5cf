#pragma once

#include <string>

namespace kedge {

/// What was said of a topic when it was fitted.
struct TopicInfo {
  std::string name{};
  /// Its words were given, and no training changes them.
  bool frozen = false;
  /// It is there to take the words that all documents share.
  bool background = false;

  bool operator==(const TopicInfo&) const = default;
};

}  // namespace kedge
