#pragma once

#include <string>
#include <vector>

namespace kedge {

/// What a user has said of a topic, in a `TopicGuide` or an edit.
struct TopicInfo {
  /// Reports and tables show this name. It is empty if the topic has none.
  std::string name{};
  /// Whether the topic's words were given, and no training changes them.
  bool frozen = false;
  /// Whether the topic is there to take the words that all documents share.
  bool background = false;
  /// If the topic is a category, these words are its seeds.
  std::vector<std::string> seeds{};
  /// If the topic is a category, these labels mean it too. An edit adds the names that it replaces.
  std::vector<std::string> aliases{};

  /// Compares all the fields.
  bool operator==(const TopicInfo&) const = default;
};

}  // namespace kedge
