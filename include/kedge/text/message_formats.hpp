#pragma once

// Mail, chats and subtitles, whose headers, senders and times would head the topics.

#include <algorithm>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "kedge/core/strings/ascii.hpp"
#include "kedge/core/strings/blanks.hpp"

namespace kedge::detail {

/// The name of a header such as "Content-Type: text/plain" in lower case, or nothing.
inline std::string header_name(std::string_view line) {
  const std::string_view name = line.substr(0, line.find(':'));
  const bool is_name = std::ranges::all_of(name, [](char c) { return is_ascii_alphanumeric(c) || c == '-'; });
  return is_name && name.size() < line.size() ? in_ascii_lower(std::string(name)) : "";
}

inline bool is_mail(std::span<const std::string> lines) {
  constexpr std::string_view known =
      " from to cc subject date message-id mime-version content-type content-transfer-encoding received return-path "
      "reply-to delivered-to newsgroups organization lines ";
  std::set<std::string> names;
  bool has_address = false;
  for (const std::string& line : lines) {
    if (const std::string name = header_name(line); !name.empty() && is_among(known, name)) {
      names.insert(name);
      has_address = has_address || line.find('@') != std::string::npos;
    }
  }
  const bool is_mailbox = lines.front().starts_with("From ");
  return (is_mailbox || !header_name(lines.front()).empty()) && names.size() >= 3 && has_address;
}

/// What stands between a line's time and its message, as in "3/1/24, 9:14 - Ann: ..." and "[09:14] <ann> ...".
inline std::string_view sender_of(std::string_view line) {
  constexpr std::size_t longest_name = 60;
  constexpr std::string_view left_to_right_mark = "\xe2\x80\x8e";
  line.remove_prefix(line.starts_with(left_to_right_mark) ? left_to_right_mark.size() : 0);
  const std::string_view stamp = line.substr(0, line.find_first_not_of("[]0123456789/.-:, T\t"));
  const bool has_time = stamp.find(':') != std::string_view::npos || (stamp.size() > 12 && stamp.ends_with(" - "));
  const std::string_view rest = line.substr(stamp.size(), longest_name);
  const std::size_t end = std::min(rest.find(": "), rest.find("> "));
  const std::string_view sender = end < rest.size() ? rest.substr(0, end) : "";
  const bool is_name = std::ranges::count(sender, ' ') < 6 && !is_among(" am pm ", in_ascii_lower(std::string(sender)));
  return has_time && std::ranges::count_if(stamp, is_ascii_digit) >= 3 && is_name ? sender : "";
}

/// A message may take several lines, and a few people send them all.
inline bool is_chat(std::span<const std::string> lines) {
  std::set<std::string_view> senders;
  std::size_t messages = 0;
  bool has_bare_times = true;
  for (const std::string& line : lines) {
    if (const std::string_view sender = sender_of(line); !sender.empty()) {
      senders.insert(sender);
      ++messages;
      has_bare_times = has_bare_times && line.find(' ') <= 5 && !sender.starts_with('<');
    }
  }
  // Verses and minutes start many lines alike too, as in "9:00 Item: ...".
  const bool is_dialogue = senders.size() > 1 || !has_bare_times;
  return is_dialogue && 3 * messages >= lines.size() && senders.size() < messages - messages / 4;
}

inline bool is_subtitles(std::span<const std::string> lines) {
  const auto is_cue = [](std::string_view line) {
    return line.size() > 16 && line.find_first_not_of("0123456789:,.-> ") == std::string_view::npos &&
           (line.find("-->") != std::string_view::npos || std::ranges::count(line, ':') == 4);
  };
  return lines.front() == "[Script Info]" || lines.front().starts_with("WEBVTT") ||
         5 * std::ranges::count_if(lines, is_cue) >= std::ssize(lines);
}

/// Which of the three a file's first lines are, or nothing. There is at least one line, and none is blank.
inline std::string_view message_format(std::span<const std::string> lines) {
  if (is_mail(lines)) {
    return "mail; export the subjects and bodies as a table";
  }
  if (is_subtitles(lines)) {
    return "subtitles; export the spoken lines as text";
  }
  return is_chat(lines) ? "a chat; export the messages as a table" : "";
}

}  // namespace kedge::detail
