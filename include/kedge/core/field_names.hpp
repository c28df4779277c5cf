#pragma once

// For a program whose users know the library's settings by other names.

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace kedge {

/// A name that the library's messages use, and the one that your program has for it.
struct FieldName {
  /// A field or function, such as `one_topic` or `update()`, or a field with a value, such as `quotes = false`.
  std::string_view field;
  /// Your users know it by this name.
  std::string_view name;
};

namespace detail {

/// Takes a field, or a field with " = " and its value.
inline std::optional<std::string> renamed(std::string_view setting, std::span<const FieldName> names,
                                          std::string_view before_value) {
  if (const auto whole = std::ranges::find(names, setting, &FieldName::field); whole != names.end()) {
    return std::string(whole->name);
  }
  const std::size_t sign = setting.find(" = ");
  const auto field = std::ranges::find(names, setting.substr(0, sign), &FieldName::field);
  if (field == names.end()) {
    return std::nullopt;
  }
  return std::string(field->name).append(before_value).append(setting.substr(sign + 3));
}

}  // namespace detail

/// Returns an error's message or a note with your own names for the library's fields. A message names a field in
/// backquotes, or starts with the field and "must". `before_value` is written between a name and its value.
inline std::string rename_fields(std::string_view message, std::span<const FieldName> names,
                                 std::string_view before_value = "=") {
  std::string translated;
  const std::string_view subject = message.substr(0, message.find(" must "));
  if (const auto field = std::ranges::find(names, subject, &FieldName::field); field != names.end()) {
    translated = field->name;
    message.remove_prefix(subject.size());
  }
  for (std::size_t begin = 0; (begin = message.find('`')) != std::string_view::npos;) {
    const std::size_t end = message.find('`', begin + 1);
    const auto name = end == std::string_view::npos
                          ? std::nullopt
                          : detail::renamed(message.substr(begin + 1, end - begin - 1), names, before_value);
    translated.append(message.substr(0, begin)).append(name.value_or("`"));
    message.remove_prefix((name ? end : begin) + 1);
  }
  return translated.append(message);
}

}  // namespace kedge
