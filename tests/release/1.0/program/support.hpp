#pragma once

// What the files of this program share. It includes only <kedge/kedge.hpp>, so that they show it to be complete.

#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <kedge/kedge.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <initializer_list>
#include <optional>
#include <random>
#include <span>
#include <sstream>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace release_1_0 {

using kedge::Index;
using Floats = kedge::Matrix<float>;
using Doubles = kedge::Matrix<double>;
using Ids = std::vector<Index>;
using Numbers = std::vector<double>;
using Strings = std::vector<std::string>;
using Rows = std::initializer_list<std::initializer_list<double>>;

/// For `decltype`, where a call is checked without the cost of compiling its body.
template <class T>
const T& some();

inline bool is_near(double found, double wanted, double tolerance = 1e-5) {
  return std::abs(found - wanted) <= tolerance * std::max(1.0, std::abs(wanted));
}

// These loop, because each Eigen expression takes long to compile.

inline Floats floats(Rows rows) {
  Floats matrix(std::ssize(rows), std::ssize(*rows.begin()));
  for (Index i = 0; const auto& row : rows) {
    for (const double entry : row) {
      matrix(i++) = static_cast<float>(entry);
    }
  }
  return matrix;
}

template <class Found, class Wanted>
bool are_near(const Found& found, const Wanted& wanted, double tolerance = 1e-5) {
  bool agree = found.rows() == wanted.rows() && found.cols() == wanted.cols();
  for (Index i = 0; agree && i < found.rows(); ++i) {
    for (Index j = 0; agree && j < found.cols(); ++j) {
      agree = is_near(static_cast<double>(found(i, j)), static_cast<double>(wanted(i, j)), tolerance);
    }
  }
  return agree;
}

template <class Found>
bool holds(const Found& found, Rows wanted, double tolerance = 1e-5) {
  return are_near(found, floats(wanted), tolerance);
}

template <class List>
bool lists(const List& found, const Numbers& wanted, double tolerance = 1e-5) {
  return std::equal(found.begin(), found.end(), wanted.begin(), wanted.end(),
                    [&](auto a, double b) { return is_near(static_cast<double>(a), b, tolerance); });
}

/// Whether `phi` is words x topics, with a distribution in each column.
template <class Phi>
bool is_phi(const Phi& phi, Index words, Index topics) {
  bool is_so = phi.rows() == words && phi.cols() == topics;
  for (Index t = 0; is_so && t < topics; ++t) {
    double sum = 0;
    for (Index w = 0; w < words; ++w) {
      sum += static_cast<double>(phi(w, t));
      is_so = is_so && phi(w, t) >= 0;
    }
    is_so = is_so && is_near(sum, 1);
  }
  return is_so;
}

inline bool is_theta(const Floats& theta, Index documents, Index topics) {
  return is_phi(theta.transpose(), topics, documents);  // NOLINT(readability-suspicious-call-argument): transposed
}

inline Floats dense(const kedge::Counts<>& counts) {
  Floats matrix = Floats::Zero(counts.documents(), counts.words());
  for (Index d = 0; d < counts.documents(); ++d) {
    const kedge::Document<> document = counts.document(d);
    for (std::size_t i = 0; i < document.words.size(); ++i) {
      matrix(d, document.words[i]) = document.counts[i];
    }
  }
  return matrix;
}

/// 60 documents and 12 words. Document d is of theme d % 3, and word w of theme w / 4.
inline kedge::Corpus<> three_themes() {
  Floats counts = Floats::Zero(60, 12);
  for (Index d = 0; d < 60; ++d) {
    for (Index i = 0; i < 4; ++i) {
      counts(d, 4 * (d % 3) + i) = static_cast<float>(8 - 2 * i + (d / 3 + i) % 2);
    }
    counts(d, 4 * ((d + 1) % 3) + 3) = d % 4 == 0 ? 1 : 0;
  }
  return kedge::Corpus(counts, kedge::Vocabulary({"anchor", "rope", "sail", "tide", "bread", "butter", "flour", "oven",
                                                  "comet", "moon", "orbit", "star"}));
}

/// For each topic, the theme of `three_themes` that has most of it, or -1.
inline Ids themes_of(const Floats& phi) {
  Ids themes;
  for (Index t = 0; t < phi.cols(); ++t) {
    themes.push_back(-1);
    for (Index w = 0; w < 12; w += 4) {
      if (phi(w, t) + phi(w + 1, t) + phi(w + 2, t) + phi(w + 3, t) > 0.6F) {
        themes.back() = w / 4;
      }
    }
  }
  return themes;
}

inline bool finds_themes(const Floats& phi) {
  return is_phi(phi, 12, 3) && std::ranges::is_permutation(themes_of(phi), Ids{0, 1, 2});
}

/// Each word is of one topic, so a document's theta is its tokens' shares.
inline kedge::Model<> two_topics() {
  return kedge::Model(floats({{0.75, 0}, {0.25, 0}, {0, 0.4}, {0, 0.6}}),
                      kedge::Vocabulary({"anchor", "rope", "bread", "oven"}), {.steps = 5, .prior = {0, 0}});
}

/// A user's `BlockSource`.
struct Blocks {
  void for_each_block(const auto& visit) const {
    for (const kedge::Corpus<>& block : blocks) {
      visit(block);
    }
  }

  std::vector<kedge::Corpus<>> blocks;
};

inline std::string contents_of(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  REQUIRE(file.is_open());
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

/// A new folder, removed with its contents at the end of the test.
class Folder {
 public:
  Folder() { std::filesystem::create_directory(path); }
  ~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;

  [[nodiscard]] std::filesystem::path file(const std::string& name, const std::string& bytes) const {
    std::filesystem::create_directories((path / name).parent_path());
    std::ofstream(path / name, std::ios::binary) << bytes;
    return path / name;
  }

  const std::filesystem::path path =
      std::filesystem::temp_directory_path() / ("kedge-1.0-" + std::to_string(std::random_device{}()));
};

}  // namespace release_1_0
