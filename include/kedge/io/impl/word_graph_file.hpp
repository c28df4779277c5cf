#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "kedge/core/strings/blanks.hpp"
#include "kedge/io/scanner.hpp"

namespace kedge {
namespace detail {

/// Only tabs separate the cells of a line that has one, so that a name may hold blanks.
inline std::vector<std::string_view> edge_cells(std::string_view line) {
  const std::string_view separators = line.find('\t') == std::string_view::npos ? " " : "\t";
  std::vector<std::string_view> cells;
  while (!line.empty()) {
    const std::string_view cell = line.substr(0, line.find_first_of(separators));
    cells.push_back(cell.substr(0, cell.find_last_not_of(' ') + 1));
    line.remove_prefix(std::min(line.size(), line.find_first_not_of(blanks, cell.size())));
  }
  return cells;
}

class WordGraphReader {
 public:
  WordGraphReader(const Source& source, const AnyWords& corpus, std::string_view modality)
      : scanner_(source),
        vocabulary_(corpus.vocabulary()),
        modalities_(vocabulary_.modalities()),
        words_(corpus.words()),
        modality_(modality) {}

  WordGraphFile read() && {
    while (scanner_.next_filled_line()) {
      if (const std::string_view line = scanner_.rest(); line != "#" && !line.starts_with("# ")) {
        read_line(line);
      }
    }
    require(file_.edges > 0, scanner_.name(), " holds no edge between two words of ",
            modality_.empty() ? "the corpus" : "the modality " + excerpt(modality_));
    Eigen::SparseMatrix<double, Eigen::RowMajor, Index> weights(words_, words_);
    weights.setFromTriplets(entries_.begin(), entries_.end(), [](double a, double b) { return std::max(a, b); });
    file_.graph = Graph(weights);
    return file_;
  }

 private:
  static bool has_weight(std::string_view cell) {
    const std::size_t colon = cell.rfind(':');
    return colon != std::string_view::npos && number_in<double>(cell.substr(colon + 1));
  }

  [[nodiscard]] std::optional<Index> id_of(std::string_view word, std::string_view modality) const {
    return vocabulary_.empty() ? word_numbered(word, vocabulary_, words_) : vocabulary_.find(word, modality);
  }

  void read_line(std::string_view line) {
    const std::vector<std::string_view> cells = edge_cells(line);
    if (cells.size() >= 2 && has_weight(cells.back()) && !id_of(cells.back(), modality_)) {
      read_bigartm_row(cells);
    } else if (cells.size() == 2 || cells.size() == 3) {
      add(id_of(cells[0], modality_), id_of(cells[1], modality_), cells.size() == 3 ? scanner_.to_count(cells[2]) : 1);
    } else {
      scanner_.fail("expected two words and perhaps a weight, with tabs between them if a word has blanks, got ",
                    excerpt(line));
    }
  }

  /// "word other:weight ...", where |modality may stand before any word. Its files of PPMI leave out the bar.
  void read_bigartm_row(const std::vector<std::string_view>& cells) {
    std::string_view modality = modality_;
    std::optional<Index> word;
    bool has_word = false;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const std::string_view cell = cells[i];
      if (has_word && has_weight(cell)) {
        const std::size_t colon = cell.rfind(':');
        add(word, id_of(cell.substr(0, colon), modality), scanner_.to_count(cell.substr(colon + 1)));
      } else if (cell.starts_with('|') || (i == 0 && !has_weight(cells[1]))) {
        const std::string_view name = cell.substr(cell.starts_with('|') ? 1 : 0);
        modality = std::ranges::count(modalities_, name) > 0 ? name : modality_;
      } else if (!std::exchange(has_word, true)) {
        word = id_of(cell, modality);
      } else {
        scanner_.fail("expected word:weight, got ", excerpt(cell));
      }
    }
  }

  void add(std::optional<Index> from, std::optional<Index> to, double weight) {
    if (from && to) {
      entries_.emplace_back(*from, *to, weight);
      entries_.emplace_back(*to, *from, weight);
      ++file_.edges;
    } else {
      ++file_.unknown_edges;
    }
  }

  Scanner scanner_;
  Vocabulary vocabulary_;
  std::vector<std::string> modalities_;
  Index words_;
  std::string_view modality_;
  std::vector<Eigen::Triplet<double, Index>> entries_;
  WordGraphFile file_;
};

}  // namespace detail

KEDGE_FUNC WordGraphFile read_word_graph(const Source& source, const AnyWords& corpus, std::string_view modality) {
  return detail::WordGraphReader(source, corpus, modality).read();
}

}  // namespace kedge
