#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <optional>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include "support/testing.hpp"

namespace kedge::test {

inline std::string read_file(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  REQUIRE(file.is_open());
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

/// A table of numbers.
inline Matrix<double> read_matrix(const std::filesystem::path& path) {
  std::istringstream lines(read_file(path));
  std::vector<double> numbers;
  Index rows = 0;
  for (std::string line; std::getline(lines, line); ++rows) {
    std::istringstream fields(line);
    for (double number = 0; fields >> number;) {
      numbers.push_back(number);
    }
  }
  return Eigen::Map<Matrix<double>>(numbers.data(), rows, std::ssize(numbers) / std::max<Index>(rows, 1));
}

inline Matrix<double> golden(const std::string& name) {
  return read_matrix(KEDGE_TESTS_DIR "/golden/" + name + ".tsv");
}

/// A file in the folder of real data. Without that folder it prints the line that CTest takes for a skip.
inline std::optional<std::string> real_data(const std::string& name) {
  const char* folder = std::getenv("KEDGE_DATA");  // NOLINT(concurrency-mt-unsafe): nothing sets it
  if (folder == nullptr || *folder == '\0') {
    std::cout << "skipped: KEDGE_DATA is not set\n";
    return std::nullopt;
  }
  return (std::filesystem::path(folder) / name).string();
}

/// A new folder, removed with its contents at the end of the test.
class Scratch {
 public:
  Scratch() { std::filesystem::create_directory(folder_); }
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  [[nodiscard]] std::string path(const std::string& name) const { return (folder_ / name).string(); }

  std::string write(const std::string& name, const std::string& bytes) {
    std::ofstream(folder_ / name, std::ios::binary) << bytes;
    return path(name);
  }

  [[nodiscard]] Index files() const { return std::distance(std::filesystem::directory_iterator(folder_), {}); }

 private:
  std::filesystem::path folder_ =
      std::filesystem::temp_directory_path() / detail::concat("kedge-test-", std::random_device{}());
};

}  // namespace kedge::test
