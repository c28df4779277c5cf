#pragma once

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "kedge/core/strings/printable.hpp"

namespace kedge::detail {

struct JsonField {
  enum class Kind : std::uint8_t { absent, null, value, list, nested };

  std::string path;
  Kind kind = Kind::absent;
  /// As the line spells it. A list has a line for each of its values.
  std::string text{};
  /// How deeply the value is nested. That is less than the path suggests where a key itself holds dots.
  std::size_t depth = 0;
  bool was_met = false;
  bool is_repeated = false;

  [[nodiscard]] bool has_value() const { return kind != Kind::absent && kind != Kind::null; }
};

/// Picks the fields out of one JSON object after another, by their dotted paths. It takes nlohmann's events, since a
/// tree would cost time and lose the spelling of numbers.
class JsonFields {
 public:
  static constexpr std::size_t most_fields = 1000;

  /// The fields at `paths` come first, and may be within arrays. Others follow as they are met.
  explicit JsonFields(const std::vector<std::string>& paths) {
    for (const std::string& path : paths) {
      add_field(path);
    }
  }

  /// Returns false if `line` is not JSON.
  bool read(std::string_view line) {
    for (JsonField& field : fields_) {
      field.kind = Kind::absent;
      field.text.clear();
      field.is_repeated = false;
    }
    levels_.clear();
    path_.clear();
    open_.clear();
    return nlohmann::json::sax_parse(line.begin(), line.end(), this);
  }

  [[nodiscard]] const JsonField& field(const std::string& path) const { return fields_[places_.at(path)]; }

  /// The paths of the fields that any line has had, in the order that they came.
  [[nodiscard]] const std::vector<std::string>& paths() const { return paths_; }
  [[nodiscard]] const JsonField& field_met(std::size_t place) const { return fields_[met_[place]]; }
  [[nodiscard]] bool has_too_many() const { return has_too_many_; }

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

  void add_field(const std::string& path) {
    if (places_.try_emplace(path, fields_.size()).second) {
      fields_.push_back({.path = path});
    }
  }

  bool take(Kind kind, std::string_view text) {
    if (levels_.empty()) {
      return true;
    }
    if (levels_.back().is_list) {
      key(std::to_string(levels_.back().items++));
    } else if (kind != Kind::nested && !places_.contains(path_)) {
      has_too_many_ = fields_.size() >= most_fields;
      if (!has_too_many_) {
        add_field(path_);
      }
    }
    for (const std::size_t place : open_) {
      JsonField& list = fields_[place];
      list.kind = kind == Kind::nested ? kind : list.kind;
      list.text.append(list.text.empty() || text.empty() ? "" : "\n").append(text);
    }
    if (const auto entry = places_.find(path_); entry != places_.end()) {
      fill(entry->second, kind, text);
    }
    return true;
  }

  void fill(std::size_t place, Kind kind, std::string_view text) {
    JsonField& field = fields_[place];
    if (field.kind != Kind::absent && levels_.size() > field.depth) {
      return;
    }
    if (!std::exchange(field.was_met, true)) {
      met_.push_back(place);
      paths_.push_back(field.path);
    }
    field.is_repeated = field.kind != Kind::absent && levels_.size() == field.depth;
    field.kind = kind;
    field.text = text;
    field.depth = levels_.size();
    if (kind == Kind::list) {
      open_.push_back(place);
    }
  }

  bool open(Kind kind) {
    take(kind, "");
    levels_.push_back({.path_size = path_.size(), .is_list = kind == Kind::list});
    return true;
  }

  bool close() {
    levels_.pop_back();
    std::erase_if(open_, [&](std::size_t place) { return levels_.size() <= fields_[place].depth; });
    return true;
  }

  std::vector<JsonField> fields_;
  std::vector<Level> levels_;
  std::string path_;
  std::unordered_map<std::string, std::size_t> places_;
  /// The arrays that the present value is in.
  std::vector<std::size_t> open_;
  std::vector<std::size_t> met_;
  std::vector<std::string> paths_;
  bool has_too_many_ = false;
  std::string fault_;
  std::size_t fault_position_ = 0;
};

}  // namespace kedge::detail
