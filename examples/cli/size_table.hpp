#pragma once

#include <ostream>
#include <vector>

#include "kedge/kedge.hpp"
#include "output.hpp"

namespace kedge::cli {

/// The scores of the numbers of topics that were tried.
inline void print_sizes(std::ostream& out, std::ostream& log, const SizeChoice<>& choice) {
  const bool is_by_perplexity = choice.table.front().held_out_perplexity.has_value();
  std::vector<Json> table;
  table.reserve(choice.table.size());
  for (const SizeScores& row : choice.table) {
    table.push_back(is_by_perplexity ? Json{{"topics", row.topics},
                                            {"held_out_perplexity", row.held_out_perplexity.value_or(0)},
                                            {"coherence", row.coherence},
                                            {"diversity", row.diversity}}
                                     : Json{{"topics", row.topics},
                                            {"readability", row.score},
                                            {"coherence", row.coherence},
                                            {"exclusivity", row.exclusivity},
                                            {"stability", row.stability.value_or(0)}});
  }
  print_table(out, table);
  out << "keeping " << choice.topics << " topics" << (is_by_perplexity ? ", fitted again to all the documents" : "")
      << '\n';
  if (choice.coarse < choice.fine) {
    out << "a coarse choice, for an overview, is --topics " << choice.coarse << "; a fine one, for detail, is --topics "
        << choice.fine << '\n';
  }
  out << '\n' << std::flush;
  if (choice.is_at_edge) {
    log << "warning: " << choice.topics << " is at the edge of the sizes tried, so one beyond it may be better"
        << (is_by_perplexity ? "; perplexity favours many topics, and --topics auto chooses for readers\n" : "\n");
  }
}

}  // namespace kedge::cli
