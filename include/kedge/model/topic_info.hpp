#pragma once

#include <string>

namespace kedge {

/// This holds what a user has said of a topic, in a `TopicGuide` or an edit.
struct TopicInfo {
  /// Reports and tables show this name. It is empty if the topic has none.
  std::string name{};
  /// This is true if the topic's words were given, and no training changes them.
  bool frozen = false;
  /// This is true if the topic is there to take the words that all documents share.
  bool background = false;

  /// Compares all the fields.
  bool operator==(const TopicInfo&) const = default;
};

}  // namespace kedge
