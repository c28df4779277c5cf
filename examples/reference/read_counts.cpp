// Read counts in the format that a file's name shows.

#include <kedge/kedge.hpp>

#include <filesystem>
#include <fstream>
#include <iostream>

int main() {
  const auto path = std::filesystem::temp_directory_path() / "kedge-counts.vw";
  std::ofstream(path) << "voyage ship:2 salt\nsupper salt oven:5\n";

  const kedge::Format format = kedge::format_of(path).value_or(kedge::Format::uci);
  const auto corpus = kedge::read_counts(path, format);

  std::cout << corpus.documents() << " documents in the format " << kedge::to_string(format) << '\n';
}
