// Read a folder in which each file is a document.

#include <kedge/kedge.hpp>
#include <kedge/text/text.hpp>

#include <filesystem>
#include <fstream>
#include <iostream>

int main() {
  const auto folder = std::filesystem::temp_directory_path() / "kedge-texts";
  std::filesystem::create_directories(folder / "sea");
  std::ofstream(folder / "sea" / "voyage.txt") << "The ship left the harbour under sail.\n";

  const auto corpus = kedge::read_text_folder(folder);

  std::cout << corpus.name(0) << " has the label " << corpus.info().labels[0] << '\n';
}
