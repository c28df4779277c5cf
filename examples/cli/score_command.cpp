#include <algorithm>
#include <iomanip>
#include <optional>

#include "category_output.hpp"
#include "input.hpp"
#include "kedge/kedge.hpp"
#include "output.hpp"

namespace kedge::cli {
namespace {

/// Scores of the whole model, and a list with those of each topic.
class ScoreSheet {
 public:
  explicit ScoreSheet(Index topics) {
    for (Index t = 0; t < topics; ++t) {
      topics_.push_back({{"topic", t}});
    }
  }

  void add(const char* name, Json value) { whole_[name] = std::move(value); }

  void add_scores(const char* name, const TopicScores& scores) {
    add(name, scores.mean);
    add_by_topic(name, [&](Index t) { return scores.by_topic[t]; });
  }

  template <class ValueOf>
  void add_by_topic(const char* name, const ValueOf& value_of) {
    for (Index t = 0; t < std::ssize(topics_); ++t) {
      at(topics_, t)[name] = value_of(t);
    }
  }

  void print(std::ostream& out, bool as_json) const {
    Json all = whole_;
    all["topics"] = topics_;
    print_fields(out, all, as_json);
    if (!as_json) {
      out << '\n';
      print_table(out, topics_);
    }
  }

 private:
  Json whole_;
  std::vector<Json> topics_;
};

bool has_two_tokens_together(const Corpus<>& corpus) {
  const std::vector<bool> is_main = are_in_modality(corpus, corpus.vocabulary().main_modality());
  for (Index d = 0; d < corpus.documents(); ++d) {
    const Document<> document = corpus.document(d);
    double tokens = 0;
    for (std::size_t i = 0; i < document.words.size(); ++i) {
      tokens += at(is_main, document.words[i]) ? static_cast<double>(document.counts[i]) : 0;
    }
    if (tokens > 1) {
      return true;
    }
  }
  return false;
}

void add_perplexity(ScoreSheet& sheet, const Model<>& model, const Corpus<>& corpus, const Execution& execution,
                    std::ostream& log) {
  if (!has_two_tokens_together(corpus)) {
    log << "note: no document has two known tokens, so there is no perplexity\n";
    sheet.add("perplexity", nullptr);
    return;
  }
  const Perplexity held_out = perplexity(model, corpus, execution);
  sheet.add("perplexity", held_out.value);
  sheet.add("scored_tokens", tokens_value(held_out.tokens));
  sheet.add("zero_probabilities", held_out.zero_probabilities);
}

void add_agreement(ScoreSheet& sheet, const LabelAgreement& agreement, std::ostream& log) {
  if (agreement.confusions) {
    sheet.add("accuracy", agreement.confusions->accuracy);
    sheet.add("confusions", confusions_json(*agreement.confusions));
  }
  sheet.add("nmi", agreement.nmi);
  sheet.add("purity", agreement.purity);
  sheet.add("labels", agreement.labels);
  sheet.add("compared_documents", agreement.documents);
  const auto add_by_topic = [&](const char* name, auto field) {
    sheet.add_by_topic(name, [&](Index t) {
      const TopicLabel& topic = at(agreement.by_topic, t);
      return topic.documents > 0 ? Json(topic.*field) : Json(nullptr);
    });
  };
  sheet.add_by_topic("compared_documents", [&](Index t) { return at(agreement.by_topic, t).documents; });
  add_by_topic("purity", &TopicLabel::purity);
  add_by_topic("label", &TopicLabel::label);

  if (agreement.unlabelled_documents > 0) {
    log << "note: documents with no label, which nmi and purity leave out: " << agreement.unlabelled_documents << '\n';
  }
  if (agreement.empty_documents > 0) {
    log << "note: labelled documents with no known word, which nmi and purity leave out: " << agreement.empty_documents
        << '\n';
  }
  if (agreement.labels == 1) {
    log << "note: all the compared documents have one label, so nmi and purity say nothing of the model\n";
  } else if (agreement.labels == agreement.documents) {
    log << "note: no two documents share a label, so nmi and purity say nothing of the model\n";
  }
}

void add_uniqueness(ScoreSheet& sheet, const Uniqueness& found) {
  sheet.add("unique", found.is_unique);
  sheet.add_by_topic("pure_document", [&](Index t) -> bool { return at(found.has_pure_document, t); });
  sheet.add_scores("uniqueness", found.measure);
  sheet.add_scores("normalised_uniqueness", found.normalised_measure);
  sheet.add("least_uniqueness", found.measure.by_topic.minCoeff());
  sheet.add("least_normalised_uniqueness", found.normalised_measure.by_topic.minCoeff());
}

void add_instability(ScoreSheet& sheet, const Model<>& model, const Arguments& arguments) {
  std::vector<Model<>> restarts{model};
  for (const std::string& path : arguments.score.restarts) {
    restarts.push_back(read_model(path));
  }
  const Estimate estimate = instability(restarts, {.execution = arguments.execution});
  sheet.add("instability", estimate.mean);
  sheet.add("instability_error", estimate.standard_error);
}

void add_topic_matrix(ScoreSheet& sheet, const Model<>& model, const Corpus<>& corpus, const Execution& execution) {
  const Matrix<double> r = topic_cooccurrence(model, corpus, execution);
  sheet.add_by_topic("topic_matrix", [&](Index t) { return std::vector(r.row(t).begin(), r.row(t).end()); });
}

void add_window_coherence(ScoreSheet& sheet, const Model<>& model, const Corpus<>& corpus, const Arguments& arguments,
                          std::ostream& log) {
  Arguments reference;
  reference.execution = arguments.execution;
  reference.corpus.path = arguments.score.reference;
  const Corpus<> text =
      reference.corpus.path.empty() ? corpus : read_in_words_of(model, keeping_order(keeping_rows(reference)), log);
  const WindowOptions options{.top = arguments.score.window_top, .execution = arguments.execution};
  const WindowCoherence near = c_npmi(model, text, options);
  sheet.add_scores("c_npmi", near.scores);
  sheet.add_scores("c_v", c_v(model, text, options).scores);
  std::vector<std::string> absent;
  absent.reserve(near.absent_words.size());
  for (const Index word : near.absent_words) {
    absent.push_back(model.vocabulary().label(word));
  }
  sheet.add("absent_words", absent);
  if (!absent.empty()) {
    log << "note: top words that the text lacks, which c_npmi and c_v leave out: " << absent.size()
        << "; --json lists them\n";
  }
}

}  // namespace

void score_command(const Arguments& arguments, Console console) {
  const ScoreArguments& wanted = arguments.score;
  const Model<> model = read_model(arguments);
  check_usage([&] { static_cast<void>(model.vocabulary().modality_index(wanted.target)); });
  double unknown_share = 0;
  const Corpus<> corpus = read_in_words_of(model, wanted.windows ? keeping_order(arguments) : arguments, console.log,
                                           InMemory{}, &unknown_share);
  require(corpus.nonzeros() > 0, arguments.corpus.path, " has no token that the model knows");
  // First, so that a wrong column fails before the other scores are worked out.
  std::optional<LabelAgreement> agreement;
  if (wanted.labels) {
    agreement = label_agreement(model, corpus, *wanted.labels, arguments.execution);
  }
  const Matrix<> theta = model.transform(corpus, {.execution = arguments.execution});
  const std::vector<double> shares = overall_shares(model, corpus, arguments.execution);
  const TopicKernels kernels = topic_kernels(model, shares);

  ScoreSheet sheet(model.topics());
  add_perplexity(sheet, model, corpus, arguments.execution, console.log);
  sheet.add("unknown_share", unknown_share);
  sheet.add_by_topic("share", [&](Index t) { return at(shares, t); });
  sheet.add_scores("coherence", npmi(model, corpus, arguments.top));
  sheet.add_scores("umass", umass(model, corpus, arguments.top));
  if (wanted.windows || !wanted.reference.empty()) {
    add_window_coherence(sheet, model, corpus, arguments, console.log);
  }
  sheet.add("diversity", diversity(model));
  sheet.add("sparsity", sparsity(model.phi()));
  sheet.add("theta_sparsity", sparsity(theta));
  sheet.add_scores("kernel_size", kernels.size);
  sheet.add_scores(agreement ? "kernel_purity" : "purity", kernels.purity);
  sheet.add_scores("contrast", kernels.contrast);
  const BackgroundWords background = background_words(model, shares);
  sheet.add("background_word_share", background.word_share);
  sheet.add("background_token_share", background.token_share);
  if (!wanted.target.empty()) {
    const LabelPrecision precision = label_precision(model, corpus, wanted.target, arguments.execution);
    sheet.add("label_precision", precision.value);
    sheet.add("balanced_label_precision", precision.balanced);
    sheet.add("labelled_documents", precision.documents);
  }
  if (wanted.uniqueness) {
    // Smoothing would leave no document pure.
    const bool is_smoothed = std::ranges::any_of(model.inference().prior, [](double entry) { return entry > 0; });
    const Matrix<> unsmoothed =
        is_smoothed ? model.transform(corpus, {.execution = arguments.execution}, SmoothTheta{.tau = 0}) : theta;
    add_uniqueness(sheet, uniqueness(model.phi(), unsmoothed, {.execution = arguments.execution}));
  }
  if (!wanted.restarts.empty()) {
    add_instability(sheet, model, arguments);
  }
  if (wanted.top_documents > 0) {
    sheet.add_by_topic("top_documents", [&](Index t) {
      std::vector<Index> numbers = top_documents(theta, t, wanted.top_documents);
      std::ranges::transform(numbers, numbers.begin(), document_number);
      return numbers;
    });
  }
  if (wanted.topic_matrix) {
    add_topic_matrix(sheet, model, corpus, arguments.execution);
  }
  if (agreement) {
    add_agreement(sheet, *agreement, console.log);
  }
  sheet.print(console.out, arguments.json);
  if (agreement && agreement->confusions) {
    if (!arguments.json) {
      print_confusions(console.out, *agreement->confusions);
    }
    note_seen_labels(console.log, model, wanted.labels.value_or(""));
  }
}

}  // namespace kedge::cli
