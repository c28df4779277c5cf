#include "category_output.hpp"
#include "cluster.hpp"
#include "column_flags.hpp"
#include "effects_command.hpp"
#include "fit_options.hpp"
#include "fit_succession.hpp"
#include "formats.hpp"
#include "input.hpp"
#include "kedge/kedge.hpp"
#include "output.hpp"
#include "output_files.hpp"
#include "progress.hpp"
#include "raw_text.hpp"
#include "regularizer_flags.hpp"
#include "signals.hpp"
#include "size_table.hpp"
#include "token_flags.hpp"

#ifdef KEDGE_WITH_MPI
#include "kedge/mpi/mpi.hpp"
#endif

namespace kedge::cli {
namespace {

void check_fit_outputs(const Arguments& arguments) {
  const std::string& checkpoint = arguments.fit.checkpoint;
  if (!checkpoint.empty() && destination_named(checkpoint).is_direct) {
    throw UsageError("--checkpoint must be an ordinary file, since it is read again");
  }
  check_effect_flags(arguments.effects);
  if (arguments.report.empty() &&
      !(arguments.effects.by.empty() && arguments.effects.trends.empty() && arguments.show.empty())) {
    throw UsageError("--by, --trend and --show are for --report; --covariate lets a column shape the topics");
  }
  check_model_output(arguments, {{"--report", arguments.report, FileKind::report}, {"--checkpoint", checkpoint}});
}

/// `kedge fit` on one process or rank. It refuses what it can before it reads the corpus.
class FitCommand {
 public:
  FitCommand(const Arguments& arguments, std::optional<Model<>> earlier, Console console, const Cluster& cluster)
      : arguments_(arguments),
        flags_(arguments.fit),
        console_(console),
        cluster_(cluster),
        earlier_(std::move(earlier)),
        previous_(flags_.update.empty() ? std::nullopt : earlier_),
        options_(options_of(arguments, earlier_)),
        regularizer_flags_(flags_, options_.topics),
        token_functors_(token_functors_of(arguments.neighbours, background_among(options_.guides))),
        parent_(flags_.parent.empty() ? std::nullopt : std::optional(read_model(flags_.parent))),
        progress_(console, arguments.quiet, options_.passes) {}

  void run() && {
    check_usage([&] {
      FitOptions outline = options_;
      outline.anchors.resize(flags_.anchors.empty() ? 0 : 1);
      check_combination(outline, circumstances_of(arguments_), regularizer_flags_.list(),
                        LogPowerLoss{flags_.loss_power}, token_functors_);
    });
    if (cluster_.rank == 0) {
      check_fit_outputs(arguments_);
    }
    cluster_.wait();
    if (previous_ && holds_nothing(arguments_.corpus.path)) {
      save(arguments_.out, *previous_);
      progress_.say("there are no documents, so the model is saved as it was");
      return;
    }
    if (!arguments_.stream && !flags_.mpi) {
      const Corpus<> corpus = read(InMemory{});
      choose_dates(corpus.info().metadata);
      finish(train(corpus), corpus);
      return;
    }
    const DiskCorpus<> share = read(OnDisk{arguments_.scratch, cluster_.rank, cluster_.size});
    std::vector<Index> whole = share.input_frequencies();
    whole.push_back(share.input_documents());
    require(cluster_.agrees(digest_of(whole)), arguments_.corpus.path,
            " is not what rank 0 read; every rank takes its share from the same file, which cannot be a pipe");
    if (!options_.covariates.empty() && !date_options_of(arguments_.corpus).empty()) {
      choose_dates(share.columns(SharedDates::columns_of(arguments_)));
    }
    finish(arguments_.stream ? train(share) : train(share.load()), {});
  }

 private:
  void choose_dates(const Metadata& metadata) {
    const DateOptions dates = SharedDates(arguments_, metadata).for_columns(flags_.covariates);
    options_.dates = dates.empty() && !options_.covariates.empty() ? options_.dates : dates;
  }

  /// The seeds and anchors, but for those given as #ROW.
  [[nodiscard]] std::vector<std::string> named_words() const {
    std::vector<std::string> words = anchor_file_ ? anchor_file_->words() : std::vector<std::string>();
    for (const TopicGuide& guide : options_.guides) {
      words.insert(words.end(), guide.seeds.begin(), guide.seeds.end());
    }
    for (const Category& category : options_.categories) {
      words.insert(words.end(), category.seeds.begin(), category.seeds.end());
    }
    std::erase_if(words, [](const std::string& word) { return word.starts_with('#'); });
    return words;
  }

  template <Place Where>
  CorpusIn<float, Where> read_words(const Where& place) {
    if (!previous_) {
      return read_corpus(arguments_, console_.log, place, named_words(),
                         earlier_ ? earlier_->vocabulary() : Vocabulary());
    }
    return flags_.add_words ? read_adding_words(*previous_, arguments_, console_.log, place)
                            : read_in_words_of(*previous_, arguments_, console_.log, place);
  }

  template <Place Where>
  CorpusIn<float, Where> read(const Where& place) {
    if (!flags_.anchors.empty()) {
      anchor_file_.emplace(open_input(flags_.anchors));
    }
    auto corpus = read_words(place);
    if (const auto summary = corpus.vocabulary().text_summary(); summary && !previous_ && !arguments_.quiet) {
      console_.log << in_flags(to_string(*summary));
    }
    progress_.say("read ", corpus.documents(), " documents, ", corpus.words(), " words, ",
                  tokens_value(corpus.tokens()).dump(), " tokens",
                  cluster_.size > 1 ? concat(" on the first of ", cluster_.size, " ranks") : "");
    if (const auto modalities = corpus.vocabulary().modalities(); modalities.size() > 1) {
      std::string list;
      for (const std::string& modality : modalities) {
        list += (list.empty() ? "" : ", ") + excerpt(modality);
      }
      progress_.say("modalities: ", list, "; the main one is ", excerpt(corpus.vocabulary().main_modality()));
    }
    if (anchor_file_) {
      options_.anchors = anchor_file_->anchors_in(corpus, as_spelled_in);
    }
    const auto respell = [&](auto& seeded) {
      for (std::string& seed : seeded.seeds) {
        seed = as_spelled_in(corpus.vocabulary(), seed);
      }
    };
    std::ranges::for_each(options_.guides, respell);
    std::ranges::for_each(options_.categories, respell);
    return corpus;
  }

  template <class AnyCorpus>
  Model<> train(const AnyCorpus& corpus) {
    constexpr bool is_in_memory = Documents<AnyCorpus>;
    Corpus<> whole;
    if constexpr (is_in_memory) {
      whole = corpus;
    }
    regularizer_flags_.read_data(whole, {corpus.words(), corpus.vocabulary()}, arguments_, console_.log);
    const Regularizers<> regularizers = regularizer_flags_.list();
    const LogPowerLoss loss{flags_.loss_power};
    check_usage([&] {
      check_options(options_, {corpus.words(), options_.topics, whole.documents(), corpus.vocabulary()}, regularizers,
                    loss);
    });
    options_.checkpoint.tag += regularizer_flags_.fingerprint();
    if (cluster_.rank == 0 && arguments_.out != standard_stream) {
      check_writable(arguments_.out, sizeof(float) * to_size(corpus.words() * options_.topics));
    }
    if (flags_.compares_sizes()) {
      return parent_ ? best_size(whole, regularizers, loss, Under{*parent_}) : best_size(whole, regularizers, loss);
    }
    if (!previous_) {
      return parent_ ? fit_anew(corpus, regularizers, loss, Under{*parent_}) : fit_anew(corpus, regularizers, loss);
    }
    if (flags_.add_topics > 0 && corpus.documents() > 0) {
      progress_.say("looking for ", flags_.add_topics, " new topics");
      previous_ = add_topics(*previous_, corpus, flags_.add_topics, {options_.seed, options_.execution});
    }
    return update(*previous_, corpus, options_, regularizers, loss, token_functors_, progress_);
  }

  template <class AnyCorpus, class... Extras>
  Model<> fit_anew(const AnyCorpus& corpus, const Extras&... extras) {
#ifdef KEDGE_WITH_MPI
    if (flags_.mpi) {
      return mpi::fit(MPI_COMM_WORLD, corpus, options_, extras..., progress_);
    }
#endif
    return fit(corpus, options_, extras..., token_functors_, progress_);
  }

  template <class... Extras>
  Model<> best_size(const Corpus<>& corpus, const Extras&... extras) {
    const auto on_size = [&](Index size) {
      progress_.say("trying ", size, " topics");
      return deferred_interrupt() != 0 ? StopNow : Continue;
    };
    const SizeChoice<> choice = choose_topics(
        corpus,
        {flags_.is_size_automatic() ? std::vector<Index>() : flags_.topics,
         circumstances_of(arguments_).size_rule.value_or(SizeRule::readability), on_size, flags_.keep_sizes},
        options_, extras..., token_functors_, [&](const PassReport&) { return progress_.heed_interrupts(); });
    if (choice.is_stopped) {
      const bool has_seen_all = choice.model.report().documents == corpus.documents();
      save_interrupted(choice.model, has_seen_all ? "the best size so far"
                                                  : "the best size so far, fitted to nine tenths of the documents,");
    }
    options_.topics = choice.topics;
    size_choice_ = choice;
    return choice.model;
  }

  void save_other_sizes() {
    for (const auto& [size, model] : size_choice_ ? size_choice_->other_models : std::map<Index, Model<>>()) {
      const std::string path = concat(arguments_.out, '.', size);
      check_outputs(arguments_, {{"--keep-sizes", path, FileKind::model}, {"--report", arguments_.report}});
      save(path, model);
      progress_.say("saved ", printable(path));
    }
  }

  void save(const std::string& path, const Model<>& model) {
    if (cluster_.rank == 0) {
      save_or_rescue(path, model, console_);
    }
    cluster_.wait();
  }

  [[noreturn]] void end_interrupted(const std::string& what, const std::string& path) {
    progress_.end_line();
    // Among several ranks, the signal may have gone to another.
    const int signal = deferred_interrupt() != 0 ? deferred_interrupt() : SIGINT;
    const std::string kept = path == arguments_.out ? "" : ", and left " + arguments_.out + " as it was";
    throw Interrupted(concat("interrupted; saved ", what, " as ", path, kept), signal);
  }

  /// An unfinished model replaces nothing.
  [[noreturn]] void save_interrupted(const Model<>& model, const std::string& what) {
    const std::string path = cluster_.rank == 0 ? name_for_interrupted(arguments_.out) : arguments_.out;
    save(path, model);
    end_interrupted(what, path);
  }

  /// Writes every file, and only then prints: its reader may be gone. Only the report and the advice need `corpus`.
  void finish(const Model<>& fitted, const Corpus<>& corpus) {
    const FitReport& report = fitted.report();
    const bool drops_unused = !flags_.select_topics.empty();
    const Model<> model = drops_unused ? fitted.without_unused_topics() : fitted;
    if (report.stop_reason == StopReason::observer) {
      save_interrupted(model, concat("the model after pass ", report.passes.size()));
    }
    defer_interrupts(true);
    save(arguments_.out, model);
    if (!flags_.checkpoint.empty()) {
      remove_checkpoint(flags_.checkpoint, cluster_.rank, cluster_.size);
    }
    defer_interrupts(false);
    if (deferred_interrupt() != 0) {
      end_interrupted("the finished model", arguments_.out);
    }
    progress_.say("saved ", printable(arguments_.out), " after ", report.passes.size(), " passes");
    save_other_sizes();
    if (!arguments_.report.empty()) {
      write_report_file(open_output(arguments_.report, console_), model, corpus, arguments_);
      progress_.say("wrote ", printable(arguments_.report));
    }
    print_notes(console_.log, previous_ ? update_notes(model, options_) : fit_notes(model, options_));
    if (model.topics() < fitted.topics()) {
      console_.log << "note: no document uses " << fitted.topics() - model.topics() << " of the " << fitted.topics()
                   << " topics, so they were dropped\n";
    }
    if (cluster_.rank == 0) {
      print(model, corpus);
    }
  }

  void print(const Model<>& model, const Corpus<>& corpus) const {
    const bool is_taken = is_standard_output(arguments_.out) || is_standard_output(arguments_.report);
    std::ostream& out = is_taken ? console_.log : console_.out;
    if (size_choice_) {
      print_sizes(out, console_.log, *size_choice_);
    }
    print_topics(out, model, arguments_.top);
    const bool is_newly_coded = !previous_ && !parent_ && has_categories(model);
    if (is_newly_coded) {
      print_advice(out, model, corpus, arguments_.execution);
    }
    out.flush();
    print_doubts(console_.log, model);
    if (earlier_ && !is_newly_coded) {
      print_drift(console_.log, *earlier_, model);
    }
  }

  const Arguments& arguments_;
  const FitArguments& flags_;
  Console console_;
  const Cluster& cluster_;
  /// That of --update or --like, as it was read.
  std::optional<Model<>> earlier_;
  /// What an update goes on from, with any words and topics added.
  std::optional<Model<>> previous_;
  FitOptions options_;
  RegularizerFlags regularizer_flags_;
  TokenFunctors<> token_functors_;
  std::optional<Model<>> parent_;
  Progress progress_;
  std::optional<AnchorFile> anchor_file_;
  std::optional<SizeChoice<>> size_choice_;
};

}  // namespace

void fit_command(const Arguments& arguments, Console console) {
  const auto run = [&](Console own, const Cluster& cluster) {
    const std::optional<Model<>> earlier = earlier_model(arguments.fit);
    Arguments wanted = following(arguments, earlier, own.log);
    wanted.corpus.keep_texts = !wanted.report.empty();
    wanted.corpus.keep_order = !token_functors_of(wanted.neighbours, {}).empty();
    FitCommand(wanted, earlier, own, cluster).run();
  };
  if (arguments.fit.mpi) {
    run_on_ranks(console, run);
  } else {
    run(console, {});
  }
}

}  // namespace kedge::cli
