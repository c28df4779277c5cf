#pragma once

// The first half of reading raw text: documents come in, and are split into tokens while the next ones are read.

#include <chrono>
#include <deque>
#include <future>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kedge/core/parallel.hpp"
#include "kedge/text/splitting/intake_worker.hpp"

namespace kedge::detail {

/// It does not use `parallel_for`, whose threads would spin while the caller reads, and could not work meanwhile.
class Intake {
 public:
  Intake(TextOptions options, Spool spool) : options_(std::move(options)), whole_{TokenStore(std::move(spool))} {}

  [[nodiscard]] const TextOptions& options() const { return options_; }

  void add(std::string_view text, DocumentNotes notes) {
    require_splittable(text);
    waiting_.texts += text;
    waiting_.ends.push_back(waiting_.texts.size());
    waiting_.notes.push_back(std::move(notes));
    if (waiting_.texts.size() >= batch_bytes || waiting_.notes.size() >= batch_documents) {
      start_waiting(threads() > 1 ? std::launch::async | std::launch::deferred : std::launch::deferred);
      waiting_.texts.reserve(batch_bytes + batch_bytes / 8);
    }
  }

  /// Nothing can be added afterwards.
  SplitText finish() {
    start_waiting(std::launch::deferred);
    while (!busy_.empty()) {
      end_oldest();
    }
    idle_.clear();
    return std::move(whole_);
  }

 private:
  static constexpr std::size_t batch_bytes = std::size_t{1} << 18U;
  static constexpr std::size_t batch_documents = 4096;

  using Worker = std::unique_ptr<IntakeWorker>;

  struct Batch {
    std::string texts;
    std::vector<std::size_t> ends;
    std::vector<DocumentNotes> notes;
  };

  /// Without OpenMP, a program may not be linked for threads.
  [[nodiscard]] Index threads() const {
#ifdef _OPENMP
    return options_.execution.threads > 0 ? options_.execution.threads : default_threads();
#else
    return 1;
#endif
  }

  static Worker split(Worker worker, Batch batch, Index first) {
    for (std::size_t i = 0, begin = 0; i < batch.ends.size(); begin = batch.ends[i++]) {
      worker->split(std::string_view(batch.texts).substr(begin, batch.ends[i] - begin), first + static_cast<Index>(i),
                    std::move(batch.notes[i]));
    }
    return worker;
  }

  /// A worker that has seen more is faster, so another begins only if all are busy.
  void start_waiting(std::launch how) {
    while (!busy_.empty() && (std::ssize(busy_) >= threads() ||
                              busy_.front().wait_for(std::chrono::seconds(0)) == std::future_status::ready)) {
      end_oldest();
    }
    if (idle_.empty()) {
      idle_.push_back(std::make_unique<IntakeWorker>(options_));
    }
    const Index first = std::exchange(whole_.texts, whole_.texts + std::ssize(waiting_.ends));
    Worker worker = std::move(idle_.back());
    idle_.pop_back();
    // Shared, since a launch that finds no thread may have moved its arguments before it falls back on this one.
    const auto job = std::make_shared<std::pair<Worker, Batch>>(std::move(worker), std::exchange(waiting_, {}));
    busy_.push_back(
        std::async(how, [job, first] { return split(std::move(job->first), std::move(job->second), first); }));
  }

  void end_oldest() {
    std::future<Worker> oldest = std::move(busy_.front());
    busy_.pop_front();
    idle_.push_back(oldest.get());
    idle_.back()->hand_over(whole_, [&](const TokenBlock& block) { whole_.store.append(block); });
  }

  TextOptions options_;
  SplitText whole_;
  Batch waiting_;
  std::vector<Worker> idle_;
  /// In the order of their documents.
  std::deque<std::future<Worker>> busy_;
};

}  // namespace kedge::detail
