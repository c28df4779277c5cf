#pragma once

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kedge/core/printable.hpp"

namespace kedge::detail {

struct JsonField {
  enum class Kind : std::uint8_t { absent, null, value, list, nested };

  std::string path;
  Kind kind = Kind::absent;
  /// As the line spells it. A list has a line for each of its values.
  std::string text{};
  /// Of the value in the line, which is less where a key holds the path's dots.
  std::size_t depth = 0;
  bool is_open = false;
  bool is_repeated = false;

  [[nodiscard]] bool has_value() const { return kind != Kind::absent && kind != Kind::null; }
};

/// Picks fields out of one JSON object after another, by their dotted paths. It takes nlohmann's events, since a tree
/// would cost time and lose the spelling of numbers.
class JsonFields {
 public:
  explicit JsonFields(const std::vector<std::string>& paths) {
    for (const std::string& path : paths) {
      fields_.push_back({.path = path});
    }
  }

  /// Returns false if `line` is not JSON.
  bool read(std::string_view line) {
    for (JsonField& field : fields_) {
      field.kind = Kind::absent;
      field.text.clear();
      field.is_open = field.is_repeated = false;
    }
    levels_.clear();
    path_.clear();
    const bool is_read = nlohmann::json::sax_parse(line.begin(), line.end(), this);
    if (is_first_ && !is_read) {
      first_paths_.clear();
    }
    is_first_ = is_first_ && !is_read;
    return is_read;
  }

  [[nodiscard]] const std::vector<JsonField>& fields() const { return fields_; }
  /// Some of the paths in the first object.
  [[nodiscard]] const std::vector<std::string>& first_paths() const { return first_paths_; }
  /// Why `read` failed, and at which byte, from 1.
  [[nodiscard]] const std::string& fault() const { return fault_; }
  [[nodiscard]] std::size_t fault_position() const { return fault_position_; }

  // The events.
  bool null() { return take(Kind::null, ""); }
  bool boolean(bool value) { return take(Kind::value, value ? "true" : "false"); }
  bool number_integer(std::int64_t value) { return take(Kind::value, value == 0 ? "-0" : std::to_string(value)); }
  bool number_unsigned(std::uint64_t value) { return take(Kind::value, std::to_string(value)); }
  bool number_float(double /*value*/, std::string spelling) {
    std::ranges::replace(spelling, ',', '.');  // the parser puts in the locale's decimal mark
    return take(Kind::value, spelling);
  }
  bool string(const std::string& value) { return take(Kind::value, value); }
  static bool binary(const nlohmann::json::binary_t& /*value*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(Kind::nested); }
  bool start_array(std::size_t /*size*/) { return open(Kind::list); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool key(std::string_view name) {
    path_.resize(levels_.back().path_size);
    path_.append(levels_.size() > 1 ? "." : "").append(name);
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/, const nlohmann::json::exception& error) {
    // The message begins with the parser's own terms, and may end with a whole document.
    std::string_view cause = error.what();
    cause = cause.substr(0, cause.find("; last read"));
    const std::size_t dash = cause.find(" - ");
    fault_ = printable(cause.substr(dash == std::string_view::npos ? cause.find(' ') + 1 : dash + 3, 200));
    fault_position_ = position;
    return false;
  }

 private:
  using Kind = JsonField::Kind;

  struct Level {
    std::size_t path_size = 0;
    bool is_list = false;
    std::size_t items = 0;
  };

  bool take(Kind kind, std::string_view text) {
    if (levels_.empty()) {
      return true;
    }
    if (levels_.back().is_list) {
      key(std::to_string(levels_.back().items++));
    } else if (is_first_ && kind != Kind::nested && first_paths_.size() < 200) {
      first_paths_.push_back(path_);
    }
    for (JsonField& field : fields_) {
      if (field.is_open) {
        field.kind = kind == Kind::nested ? kind : field.kind;
        field.text.append(field.text.empty() || text.empty() ? "" : "\n").append(text);
      } else if (field.path == path_ && (field.kind == Kind::absent || levels_.size() <= field.depth)) {
        field.is_repeated = field.kind != Kind::absent && levels_.size() == field.depth;
        field.kind = kind;
        field.text = text;
        field.depth = levels_.size();
        field.is_open = kind == Kind::list;
      }
    }
    return true;
  }

  bool open(Kind kind) {
    take(kind, "");
    levels_.push_back({.path_size = path_.size(), .is_list = kind == Kind::list});
    return true;
  }

  bool close() {
    levels_.pop_back();
    for (JsonField& field : fields_) {
      field.is_open = field.is_open && levels_.size() > field.depth;
    }
    return true;
  }

  std::vector<JsonField> fields_;
  std::vector<Level> levels_;
  std::string path_;
  std::vector<std::string> first_paths_;
  bool is_first_ = true;
  std::string fault_;
  std::size_t fault_position_ = 0;
};

}  // namespace kedge::detail
