#include "cluster.hpp"
#include "fit_options.hpp"
#include "formats.hpp"
#include "input.hpp"
#include "kedge/fit.hpp"
#include "kedge/io/model_file.hpp"
#include "kedge/scores/coherence.hpp"
#include "kedge/scores/diversity.hpp"
#include "kedge/scores/perplexity.hpp"
#include "output.hpp"
#include "progress.hpp"
#include "regularizer_flags.hpp"

#ifdef KEDGE_WITH_MPI
#include "kedge/mpi/mpi.hpp"
#endif

namespace kedge::cli {
namespace {

/// Whatever went otherwise than the user might assume.
void print_notes(std::ostream& log, const FitOptions& options, const FitReport& report, bool drops_unused) {
  const auto note = [&](bool applies, const auto&... parts) {
    if (applies) {
      log << "note: " << detail::concat(parts...) << '\n';
    }
  };
  note(report.rounded_counts, "some counts are fractional, so anchors were found from counts rounded up");
  note(options.start == Start::anchors && report.random_topics > 0, "the data support too few anchors, so ",
       report.random_topics, " of the ", options.topics, " topics started at random");
  note(report.singular_recovery, "the original Recover's system was singular, so it took the least-squares solution");
  note(report.empty_documents > 0, "empty documents: ", report.empty_documents);
  note(!options.passes && report.stop_reason == StopReason::pass_limit, "the perplexity had not settled after ",
       report.passes.size(), " passes");
  const auto unused = std::ranges::count(report.topic_shares, 0.0);
  note(unused > 0, "no document uses ", unused, " of the ", options.topics, " topics",
       drops_unused ? ", so they were dropped" : "");
  if (!report.passes.empty()) {
    const PassReport& last = report.passes.back();
    note(last.emptied_topics + last.emptied_documents > 0, "the regularizers emptied ", last.emptied_topics,
         " topics and ", last.emptied_documents, " documents, which were left unregularized");
    note(last.zero_probabilities > 0,
         "words of probability 0 in their document, which EM skipped: ", last.zero_probabilities);
  }
}

/// Fits each size to nine tenths of the documents, prints how it scores, and returns the size of least perplexity on
/// the other tenth.
Index best_size(const Corpus<>& corpus, std::vector<Index> sizes, FitOptions options,
                const Regularizers<>& regularizers, LogPowerLoss loss, Progress& progress, std::ostream& out) {
  const auto split = split_documents(corpus, {.seed = options.seed});
  detail::require(split.train.nonzeros() > 0 && std::ranges::max(split.test.lengths()) >= 2,
                  "there are too few documents to hold some out and compare sizes");
  std::ranges::sort(sizes);
  sizes.erase(std::ranges::unique(sizes).begin(), sizes.end());
  std::vector<Json> table;
  for (const Index size : sizes) {
    progress.say("trying ", size, " topics");
    options.topics = size;
    const Model<> model = fit(split.train, options, regularizers, loss);
    table.push_back({{"topics", size},
                     {"held_out_perplexity", perplexity(model, split.test, options.execution).value},
                     {"coherence", npmi(model, split.train).mean},
                     {"diversity", diversity(model)}});
  }
  const auto best =
      std::ranges::min_element(table, {}, [](const Json& row) { return row["held_out_perplexity"].get<double>(); });
  const Index size = detail::at(sizes, best - table.begin());
  print_table(out, table);
  out << "keeping " << size << " topics, fitted again to all the documents\n\n";
  return size;
}

void check_outputs(const Arguments& arguments) {
  if (arguments.out.ends_with(".csv") || arguments.out.ends_with(".tsv") || arguments.out.ends_with(".html")) {
    throw UsageError("--out is the model, such as model.kedge; --report writes a page, and kedge transform a table");
  }
  std::map<std::filesystem::path, const char*> flags;
  for (const auto& [flag, path] : {std::pair{"--out", arguments.out}, std::pair{"--report", arguments.report},
                                   std::pair{"--checkpoint", arguments.fit.checkpoint}}) {
    if (path.empty()) {
      continue;
    }
    check_output(arguments, path);
    if (const auto [other, is_new] =
            flags.emplace(std::filesystem::weakly_canonical(std::filesystem::absolute(path)), flag);
        !is_new) {
      throw UsageError(detail::concat(other->second, " and ", flag, " name the same file"));
    }
  }
}

/// `kedge fit` on one process or rank. It refuses what it can before it reads the corpus.
class FitCommand {
 public:
  FitCommand(const Arguments& arguments, Console console, const Cluster& cluster)
      : arguments_(arguments),
        flags_(arguments.fit),
        console_(console),
        cluster_(cluster),
        previous_(flags_.update.empty() ? std::nullopt : std::optional(read_model(flags_.update))),
        options_(options_of(arguments, previous_)),
        regularizer_flags_(flags_, options_.topics),
        progress_(console, arguments.quiet, options_.passes) {}

  void run() && {
    if (cluster_.rank == 0) {
      check_outputs(arguments_);
    }
    cluster_.wait();
    if (!arguments_.stream && !flags_.mpi) {
      const Corpus<> corpus = read(InMemory{});
      const Model<> model = finish(train(corpus));
      if (!arguments_.report.empty()) {
        write_report_file(arguments_.report, model, corpus, arguments_);
        progress_.say("wrote ", detail::printable(arguments_.report));
      }
      return;
    }
    const DiskCorpus<> share = read(OnDisk{arguments_.scratch, cluster_.rank, cluster_.size});
    const detail::Frequencies whole = frequencies_of(share);
    detail::require(cluster_.agrees(detail::concat(detail::Hash().add(whole.documents, whole.by_word).value())),
                    arguments_.corpus.path,
                    " is not what rank 0 read; every rank takes its share from the same file, which cannot be a pipe");
    finish(arguments_.stream ? train(share) : train(share.load()));
  }

 private:
  template <Place Where>
  CorpusIn<float, Where> read(const Where& place) {
    auto corpus = previous_ ? read_in_words_of(*previous_, arguments_.corpus, console_.log, place)
                            : read_corpus(arguments_.corpus, console_.log, place);
    progress_.say("read ", corpus.documents(), " documents, ", corpus.words(), " words, ",
                  tokens_value(corpus.tokens()).dump(), " tokens",
                  cluster_.size > 1 ? detail::concat(" on the first of ", cluster_.size, " ranks") : "");
    if (const auto modalities = corpus.vocabulary().modalities(); modalities.size() > 1) {
      progress_.say("modalities: ", detail::excerpts(modalities), "; the main one is ",
                    detail::excerpt(corpus.vocabulary().main_modality()));
    }
    if (!flags_.anchors.empty()) {
      options_.anchors = read_anchors(flags_.anchors, corpus.vocabulary(), corpus.words());
    }
    for (TopicGuide& guide : options_.guides) {
      for (std::string& seed : guide.seeds) {
        seed = as_spelled_in(corpus.vocabulary(), seed);
      }
    }
    return corpus;
  }

  template <class AnyCorpus>
  Model<> train(const AnyCorpus& corpus) {
    constexpr bool is_in_memory = Documents<AnyCorpus>;
    Corpus<> whole;
    if constexpr (is_in_memory) {
      whole = corpus;
    }
    const Regularizers<> regularizers = regularizer_flags_.build(whole, options_.execution);
    const LogPowerLoss loss{flags_.loss_power};
    check_usage([&] {
      detail::check(detail::Policies<float>::of(regularizers, loss),
                    {corpus.words(), options_.topics, whole.documents(), corpus.vocabulary()}, options_);
    });
    if (flags_.topics.size() > 1) {
      detail::require_training_memory<float>(whole.documents(), whole.words(), std::ranges::max(flags_.topics),
                                             options_.execution);
      options_.topics = best_size(whole, flags_.topics, options_, regularizers, loss, progress_, console_.out);
    }
#ifdef KEDGE_WITH_MPI
    if (flags_.mpi) {
      return mpi::fit(MPI_COMM_WORLD, corpus, options_, regularizers, loss, progress_);
    }
#endif
    return previous_ ? update(*previous_, corpus, options_, regularizers, loss, progress_)
                     : fit(corpus, options_, regularizers, loss, progress_);
  }

  /// Saves and shows the model, and returns it as it was saved.
  Model<> finish(const Model<>& fitted) {
    const bool drops_unused = !flags_.select_topics.empty();
    Model<> model = drops_unused ? fitted.without_unused_topics() : fitted;
    if (fitted.report().stop_reason == StopReason::observer && previous_ && !flags_.checkpoint.empty()) {
      throw Interrupted("interrupted; nothing was saved, since the checkpoint goes on from the model as it was");
    }
    if (cluster_.rank == 0) {
      save_model(arguments_.out, model);
    }
    cluster_.wait();

    const FitReport& report = fitted.report();
    if (report.stop_reason == StopReason::observer) {
      throw Interrupted(
          detail::concat("interrupted; saved ", arguments_.out, " as it was after pass ", report.passes.size()));
    }
    remove_checkpoint();
    if (!previous_ && report.recovered_words > 0) {
      progress_.say("recovery had met its tolerance for ", report.converged_words, " of ", report.recovered_words,
                    " words; EM does the rest");
    }
    progress_.say("saved ", detail::printable(arguments_.out), " after ", report.passes.size(), " passes");
    print_notes(console_.log, options_, report, drops_unused);
    print_topics(console_.out, model, arguments_.top);
    return model;
  }

  void remove_checkpoint() const {
    if (!flags_.checkpoint.empty()) {
      for (const auto& path : detail::CheckpointFile::paths_of(flags_.checkpoint, {cluster_.rank, cluster_.size})) {
        std::filesystem::remove(path);
      }
    }
  }

  const Arguments& arguments_;
  const FitArguments& flags_;
  Console console_;
  const Cluster& cluster_;
  std::optional<Model<>> previous_;
  FitOptions options_;
  RegularizerFlags regularizer_flags_;
  Progress progress_;
};

}  // namespace

void fit_command(const Arguments& arguments, Console console) {
  const auto run = [&](Console own, const Cluster& cluster) { FitCommand(arguments, own, cluster).run(); };
  if (arguments.fit.mpi) {
    run_on_ranks(console, run);
  } else {
    run(console, {});
  }
}

}  // namespace kedge::cli
