// Regularizers for tokens that are not text: rare labels, time stamps and a graph of authors.

#include <kedge/kedge.hpp>

#include <iomanip>
#include <iostream>
#include <sstream>
#include <string>

namespace {

/// Each topic has its own four authors, and is as common in every year. Most of topic 0 has the label of topic 1.
kedge::Corpus<> make_papers() {
  const auto sample =
      kedge::sample_corpus(kedge::plant_topics({.words = 100, .topics = 3}), {.documents = 300, .length = 30});
  std::stringstream text;
  for (kedge::Index d = 0; d < sample.theta.rows(); ++d) {
    kedge::Index topic = 0;
    sample.theta.row(d).maxCoeff(&topic);
    const auto document = sample.counts.document(d);
    text << "paper" << d << " |text";
    for (std::size_t i = 0; i < document.words.size(); ++i) {
      text << " word" << document.words[i] << ':' << document.counts[i];
    }
    text << " |label class" << (topic == 0 && d % 3 > 0 ? 1 : topic) << " |year " << 2000 + d % 10 << " |author author"
         << 4 * topic + d % 4 << '\n';
  }
  return kedge::read_vowpal_wabbit(text);
}

}  // namespace

int main() {
  const auto papers = make_papers();
  const auto plain = kedge::fit(papers, {.topics = 3, .passes = 30});
  const auto compare = [&](const char* title, const kedge::Model<>& regularized, const auto& measure) {
    std::cout << std::fixed << std::setprecision(2) << title << ": " << measure(plain) << " without, "
              << measure(regularized) << " with\n";
  };

  const kedge::OnModality balance(kedge::LabelBalance{.tau = 1000}, "label");
  compare("Precision, averaged over labels", kedge::fit(papers, {.topics = 3, .passes = 30}, balance),
          [&](const kedge::Model<>& model) { return kedge::label_precision(model, papers, "label").balanced; });

  // With the standard M-step, this term would swing from pass to pass.
  const kedge::TimeSmoothing smooth{.tau = 8, .stamps = kedge::time_order(papers, "year")};
  compare("Change from year to year",
          kedge::fit(papers, {.topics = 3, .passes = 30, .m_step = kedge::MStep::unbiased}, smooth),
          [&](const kedge::Model<>& model) {
            float change = 0;
            for (std::size_t i = 1; i < smooth.stamps.size(); ++i) {
              change += (model.phi().row(smooth.stamps[i]) - model.phi().row(smooth.stamps[i - 1])).cwiseAbs().sum();
            }
            return change;
          });

  std::istringstream edges("author0 author4\n");
  const kedge::NetPlsa net{.tau = 50, .graph = kedge::read_word_graph(edges, papers, "author").graph};
  compare("Cosine of two co-authors", kedge::fit(papers, {.topics = 3, .passes = 30}, kedge::OnModality(net, "author")),
          [](const kedge::Model<>& model) {
            const auto topics_of = [&](const char* author) {
              return model.phi().row(model.vocabulary().find(author).value_or(0)).normalized();
            };
            return topics_of("author0").dot(topics_of("author4"));
          });
}
