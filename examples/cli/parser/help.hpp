#pragma once

// --help shows examples and the everyday flags, and --help-all shows every flag.

#include <CLI/CLI.hpp>

#include <algorithm>
#include <array>
#include <iomanip>
#include <sstream>
#include <string>

namespace kedge::cli {

/// The group of a command's own flags. CLI11's default for it differs between versions.
inline constexpr const char* main_group = "Options";

class Help : public CLI::Formatter {
 public:
  std::string make_help(const CLI::App* command, std::string name, CLI::AppFormatMode mode) const override {
    if (command->get_parent() == nullptr) {
      return CLI::Formatter::make_help(command, std::move(name), CLI::AppFormatMode::Normal);
    }
    const bool shows_all = mode == CLI::AppFormatMode::All;
    std::ostringstream out;
    out << command->get_description() << ".\n\n" << command->get_footer() << "\n\nUsage: " << name;
    for (const CLI::Option* argument : command->get_options([](auto* each) { return each->get_positional(); })) {
      out << ' ' << make_option_usage(argument);
    }
    out << " [FLAGS]\n";
    int hidden = 0;
    for (const std::string& group : command->get_groups()) {
      std::string lines;
      for (const CLI::Option* flag : command->get_options([&](auto* each) { return each->get_group() == group; })) {
        const bool is_shown = shows_all || is_everyday(*flag);
        lines += is_shown ? line_of(*flag, shows_all) : "";
        hidden += is_shown ? 0 : 1;
      }
      out << (lines.empty() ? "" : '\n' + group + ":\n") << lines;
    }
    if (hidden > 0) {
      out << '\n' << name << " --help-all also shows the " << hidden << " flags that are seldom needed.\n";
    }
    return out.str();
  }

 private:
  static bool is_everyday(const CLI::Option& flag) {
    constexpr std::array<std::string_view, 22> shown{
        "--format", "--vocab",    "--text-column", "--encoding",       "--passages", "--meta",
        "--where",  "--language", "--stop-words",  "--keep-word",      "--stem",     "--phrases",
        "--min-df", "--guides",   "--one-topic",   "--levels",         "--stream",   "--by",
        "--trend",  "--adjust",   "--categories",  "--categories-from"};
    constexpr std::array<std::string_view, 12> seldom{"--help",      "--help-all",   "--kernels",    "--max-memory",
                                                      "--scratch",   "--choose-by",  "--keep-sizes", "--seen-tokens",
                                                      "--add-words", "--add-topics", "--like",       "--top"};
    const std::string name = flag.get_name();
    return std::ranges::count(shown, name) > 0 ||
           (flag.get_group() == main_group && std::ranges::count(seldom, name) == 0);
  }

  /// Only the full help says what a flag needs and excludes, and lists many choices.
  [[nodiscard]] std::string line_of(const CLI::Option& flag, bool is_full) const {
    constexpr int width = 28;
    std::string head = "  " + flag.get_name();
    if (is_full) {
      head += make_option_opts(&flag);
    } else if (!flag.get_positional() && flag.get_expected_max() > 0) {
      const std::string type = flag.get_type_name();
      head += ' ' + type.substr(0, type.find(':'));
    }
    std::ostringstream line;
    line << std::left << std::setw(width) << head << (std::ssize(head) < width ? "" : '\n' + std::string(width, ' '))
         << flag.get_description() << '\n';
    return line.str();
  }
};

}  // namespace kedge::cli
