// Each public call on a fitted model, timed beside the fit.

#include <memory>
#include <sstream>

#include "fitted.hpp"
#include "kedge/core/os/streams.hpp"

namespace kedge::bench {
namespace {

/// Registers the calls of one group. What they return is thrown away.
class Group {
 public:
  Group(const Fitted& fitted, std::string name) : fitted_(&fitted), name_(std::move(name)) {}

  template <class Call>
  void operator()(const std::string& name, const Call& call) const {
    time_beside_fit(*fitted_, name_ + '/' + name, [call] { static_cast<void>(call()); });
  }

 private:
  const Fitted* fitted_;
  std::string name_;
};

Sink nowhere() {
  return Sink([](const Sink::Writer& write) {
    detail::PushStream out([](std::string_view) {});
    write(out);
  });
}

void register_inference(const Fitted& f) {
  const Group add(f, "inference");
  add("transform", [&] { return f.model.transform(f.corpus); });
  add("perplexity", [&] { return perplexity(f.model, f.corpus); });
  add("label_agreement", [&] { return label_agreement(f.model, f.corpus, "group"); });
  add("write_document_topics", [&] { write_document_topics(nowhere(), f.model, f.corpus); });
  add("write_document_json_lines", [&] { write_document_json_lines(nowhere(), f.model, f.corpus); });
  add("write_ldavis", [&] { write_ldavis(nowhere(), f.model, f.corpus); });
  add("topic_sheet_with_examples", [&] { write_topic_sheet(nowhere(), f.model, f.corpus); });
  add("effects_by", [&] { return effects(f.model, f.corpus, {.by = "group"}); });
  add("effects_trend", [&] { return effects(f.model, f.corpus, {.by = "year", .trend = true}); });
  add("effects_words", [&] { return effects(f.model, f.corpus, {.by = "group", .words = true}); });
  add("write_report", [&] { write_report(nowhere(), f.model, f.corpus); });
  if (!f.corpus.order().empty()) {
    add("segments", [&] { return segments(f.model, f.corpus, {}, BestPath{}); });
  }
}

void register_scores(const Fitted& f) {
  const Group add(f, "score");
  const std::vector<double>& shares = f.model.report().topic_shares;
  add("npmi", [&] { return npmi(f.model, f.corpus); });
  add("umass", [&] { return umass(f.model, f.corpus); });
  if (!f.corpus.order().empty()) {
    add("c_npmi", [&] { return c_npmi(f.model, f.corpus); });
    add("c_v", [&] { return c_v(f.model, f.corpus); });
  }
  add("diversity", [&] { return diversity(f.model); });
  add("exclusivity", [&] { return exclusivity(f.model); });
  add("sparsity", [&] { benchmark::DoNotOptimize(sparsity(f.model.phi())); });
  add("topic_kernels", [&] { return topic_kernels(f.model, shares); });
  add("background_words", [&] { return background_words(f.model, shares); });
  add("likely_twins", [&] { return likely_twins(f.model); });
  add("likely_junk", [&] { return likely_junk(f.model, f.corpus); });
  add("topic_shares", [&] { return topic_shares(f.theta, f.corpus); });
  add("overall_shares", [&] { return overall_shares(f.model, f.corpus); });
  add("topic_cooccurrence", [&] { return topic_cooccurrence(f.model, f.corpus); });
  add("uniqueness", [&] { return uniqueness(f.model.phi(), f.theta); });
}

void register_comparisons(const Fitted& f) {
  const Group add(f, "match");
  add("match_topics", [&] { return match_topics(f.model.phi(), f.other.phi()); });
  add("topic_drift", [&] { return topic_drift(f.model, f.other); });
  add("instability", [&] { return instability(std::vector{f.model, f.other}); });
  add("bias", [&] { return bias(std::vector{f.other}, f.model); });
}

void register_listings(const Fitted& f) {
  const Group add(f, "listing");
  const auto for_each_topic = [&](auto list) {
    return [&f, list] {
      for (Index t = 0; t < f.model.topics(); ++t) {
        benchmark::DoNotOptimize(list(t));
      }
    };
  };
  add("top_words", for_each_topic([&](Index t) { return f.model.top_words(t); }));
  add("top_documents", for_each_topic([&](Index t) { return top_documents(f.theta, t); }));
  add("typical_documents", for_each_topic([&](Index t) { return typical_documents(f.theta, f.corpus, t); }));
  add("shown_words", [&] { return shown_words(f.model); });
  add("frex_words", [&] { return frex_words(f.model, 0); });
  add("all_frex_words", [&] { return all_frex_words(f.model); });
  add("write_topic_sheet", [&] { write_topic_sheet(nowhere(), f.model); });
}

void register_files(const Fitted& f) {
  const Group add(f, "file");
  const auto saved = std::make_shared<std::stringstream>();
  save_model(*saved, f.model);
  add("save_model", [&] { save_model(nowhere(), f.model); });
  add("load_model", [saved] { return load_model(saved->seekg(0)); });
  add("load_model_from_bytes", [saved] { return load_model(std::as_bytes(std::span(saved->view()))); });
  add("only_read_the_model", [saved] {
    std::string bytes(saved->view().size(), '\0');
    saved->seekg(0).read(bytes.data(), std::ssize(bytes));
  });
  add("write_npy", [&] { write_npy(nowhere(), f.model.phi()); });
  add("write_tsv", [&] { write_tsv(nowhere(), f.model.phi()); });
  add("write_uci", [&] { write_counts(nowhere(), Format::uci, f.corpus); });
}

void register_changes(const Fitted& f) {
  const Group add(f, "change");
  const Corpus<> one = select_documents(f.corpus, {1});
  const Corpus<> some = split_documents(f.corpus, {.test_share = 0.05}).test;
  add("with_inference", [&] { return f.model.with_inference({.steps = 10}); });
  add("with_names", [&] { return f.model.with_names(topic_titles(f.model)); });
  add("transform_one", [&f, one] { return f.model.transform(one); });
  add("edit", [&] { return edit(f.model, {.merges = {{0, 1}}, .drops = {2}}); });
  add("update_one", [&f, one] { return update(f.model, one); });
  add("update_twentieth", [&f, some] { return update(f.model, some); });
  add("add_words_twentieth", [&f, some] { return add_words(f.model, some); });
  add("add_topics_twentieth", [&f, some] { return add_topics(f.model, some, 2); });
  add("split_documents", [&] { return split_documents(f.corpus); });
  add("split_tokens", [&] { return split_tokens(f.corpus); });
  add("filter_words", [&] { return filter_words(f.corpus, {.min_documents = 10}); });
}

/// Each stage takes what the one before gave, so select them together.
void register_anchor_stages(const Fitted& f) {
  const Group add(f, "anchors");
  const Index topics = f.model.topics();
  const Cooccurrence<> q(f.corpus);
  const auto projected = std::make_shared<LowRankCooccurrence<>>(project(q, 1, {.rounds = 1, .oversampling = 0}));
  const auto anchors = std::make_shared<std::vector<Anchor>>();
  add("cooccurrence", [&] { return Cooccurrence<>(f.corpus); });
  add("project", [=] { *projected = project(q, topics); });
  add("fast_anchor_words", [=] { *anchors = fast_anchor_words(*projected, topics); });
  add("recover_l2", [=] { return recover_l2(*projected, *anchors); });
  add("recover_original", [=] { return recover_original(q, *anchors); });
  add("recover_kl", [=] { return recover_kl(q, *anchors); });
  add("rectify", [=] { return rectify(q, topics); });
}

}  // namespace

void register_calls(const Fitted& fitted) {
  register_inference(fitted);
  register_scores(fitted);
  register_comparisons(fitted);
  register_listings(fitted);
  register_files(fitted);
  register_changes(fitted);
  register_anchor_stages(fitted);
}

}  // namespace kedge::bench
