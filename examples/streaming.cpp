// Fit and transform documents that are never all in memory, from any type that yields them in blocks.

#include <kedge/kedge.hpp>

#include <iostream>

namespace {

/// Stands in for a database or a folder of files.
struct Deliveries {
  kedge::Matrix<double> planted = kedge::plant_topics({.words = 500, .topics = 5});

  void for_each_block(const auto& visit) const {
    for (std::uint64_t delivery = 1; delivery <= 20; ++delivery) {
      visit(kedge::sample_corpus(planted, {.documents = 2000, .length = 30, .seed = delivery}).counts);
    }
  }
};

}  // namespace

int main() {
  const Deliveries deliveries;
  const auto model = kedge::fit(deliveries, {.topics = 5});
  std::cout << model.report().documents << " documents, mean l1 error "
            << kedge::match_topics(model.phi(), deliveries.planted).mean_error << '\n';

  kedge::Index mostly_first = 0;
  model.transform(deliveries, [&](const kedge::Corpus<>& /*block*/, const kedge::Matrix<>& theta) {
    mostly_first += (theta.col(0).array() > 0.5F).count();
  });
  std::cout << mostly_first << " of them are mostly of topic 0\n";
}
