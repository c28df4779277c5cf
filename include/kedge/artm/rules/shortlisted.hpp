#pragma once

#include <algorithm>

#include "kedge/artm/rules/leave_out_terms.hpp"
#include "kedge/artm/rules/nominees.hpp"

namespace kedge::detail {

/// `LeaveOutRule` for many topics, which works on a shortlist of them in each document.
///
/// - The other topics keep the sum of their weights h, but share it as the prior does. Nothing is left out of them.
/// - In n_td they get what the words give their `Nominees`, and the remaining tokens in the shares of the prior.
/// - Regularizers act on all of n_td. The largest entries of what they keep are the next shortlist.
template <Real Scalar>
class ShortlistedRule final : public Rule<Scalar> {
 public:
  struct Settings {
    LeaveOutSettings leave_out{};
    /// The most topics on a list, and the count that one must pass to be on it.
    Index places = 0;
    double least_count = 0;
  };

  static constexpr RuleTraits traits{.rows = count_rows, .leaves_out = true};

  ShortlistedRule(const Sweep<Scalar>& sweep, const Settings& settings)
      : sweep_(sweep),
        settings_(settings),
        kernels_(sweep.execution.kernels),
        phi_(sweep.state.phi),
        terms_(sweep, settings.leave_out),
        alpha_(terms_.alpha().data()),
        alpha_sum_(terms_.alpha().row(0).sum()),
        nominees_(sweep.execution, phi_, alpha_),
        lists_(sweep.batch.most_documents(), settings.places, terms_.modality_of().count) {}

  SweepTotals update_documents(const DocumentTask<Scalar>& task) override {
    Scratch scratch{Rows(phi_.cols()),
                    Padded(leave_out_run + 1, lists_.width),
                    Padded(2, Shortlist<Scalar>::cols_for(settings_.places)),
                    {kernels_, phi_.cols()}};
    return terms_.update_documents(task, scratch.rows, [&](Index row, Normalisers<Scalar> out) {
      return update_document(task, row, out, scratch);
    });
  }

  void count_words(const Block<Scalar>& block, WordSums<Scalar>& sums) override {
    sums.add_by(block, lists_.numbers, [&](Range /*postings*/) {
      return [&, weights = Padded(leave_out_run, lists_.width)](WordId word, const PickedRows<Scalar>& documents,
                                                                Index first, Scalar* sum) mutable {
        const ListedNonzeros<Scalar> nonzeros = listed(word, documents, block.posting_counts().data() + first, word);
        Scalar outside = 0;
        dispatch<ShortlistKernel<false>, Scalar>(kernels_, &nonzeros, weights.data(), Normalisers<Scalar>{}, sum,
                                                 &outside);
        dispatch<AddUnlistedKernel, Scalar>(kernels_, outside, phi_.data(word), alpha_, phi_.stride(),
                                            word + 1 < phi_.rows() ? phi_.stride() : 0, sum);
      };
    });
  }

  void finish(WordCounts<Scalar>& counts) override { counts.sum_topics(sweep_.execution); }

 private:
  using Padded = PaddedMatrix<Scalar>;
  using Rows = DocumentScratch<Scalar>;
  using Lists = OpenLists<Scalar>;

  struct Scratch {
    Rows rows;
    /// The kernel's, and then the counts of the listed topics.
    Padded places;
    /// An empty one, and one for a document that is not kept.
    Padded shortlists;
    LargestEntries<Scalar> largest;
  };

  /// Leaves the document's list open. Returns whether the regularizers emptied it.
  bool update_document(const DocumentTask<Scalar>& task, Index row, Normalisers<Scalar> out, Scratch& scratch) {
    const Document<Scalar> document = task.block.counts().document(row);
    const auto tokens = static_cast<Scalar>(task.block.length(row));
    const bool has_terms = terms_.has_regularizers();
    Rows& rows = scratch.rows;
    Scalar* kept = rows.data(has_terms ? Rows::kept : Rows::counts);
    const Scalar* before = task.is_kept() ? task.last.row(row).data() : scratch.shortlists.data(0);
    Scalar* after = task.is_kept() ? task.next.row(row).data() : scratch.shortlists.data(1);

    Scalar total = 0;
    bool is_emptied = false;
    for (int step = 1; step <= settings_.leave_out.steps; ++step, before = after) {
      total = open(row, Shortlist(before));
      share_out(document, row, tokens, out, scratch);
      if (has_terms) {
        write_theta(row, total, rows.data(Rows::theta));
        is_emptied = !terms_.regularize(sweep_.id_of(task.block, row), step, rows, rows.row(Rows::kept));
      }
      if (step == settings_.leave_out.steps) {
        end_steps(task, row, kept, rows);
      }
      const auto topics = scratch.largest.of(kept, static_cast<Scalar>(settings_.least_count), settings_.places);
      Shortlist(after).assign(topics, kept, terms_.sum_of(kept, rows));
    }
    for (Scalar& probability : std::span(out.ordinary, to_size(document.size()))) {
      probability *= 1 / total;
    }

    open(row, Shortlist(before));
    // The unlisted topics have one factor, so if any is to get no tokens, none does.
    auto& [size, factor] = at(lists_.heads, row);
    for (Index t = 0; has_terms && size > 0 && factor > 0 && t < phi_.cols(); ++t) {
      factor = terms_.is_barred(t, kept, rows) ? 0 : factor;
    }
    return is_emptied;
  }

  void end_steps(const DocumentTask<Scalar>& task, Index row, Scalar* kept, Rows& rows) const {
    Scalar* spare = rows.data(Rows::theta);
    terms_.count_uses(rows.data(Rows::counts), spare, rows);
    if (terms_.overshoots(task)) {
      Shortlist(task.last.row(row).data()).expand(phi_.cols(), spare);
      terms_.overshoot(spare, kept, rows);
    }
  }

  /// Sets the row of `lists_`, and returns the sum of h.
  Scalar open(Index row, Shortlist<const Scalar> list) {
    const Index width = lists_.width;
    std::int32_t* topics = lists_.topics.data() + row * width;
    Scalar* numbers = lists_.numbers.data(row);
    lists_.numbers.set_zero({row, row + 1});
    Scalar listed = 0;
    Scalar outside = alpha_sum_;
    for (Index i = 0; i < list.size(); ++i) {
      const std::int32_t topic = topics[i] = list.topic(i);
      numbers[Lists::h * width + i] = list.value(i) + alpha_[topic];
      numbers[Lists::alpha * width + i] = alpha_[topic];
      listed += list.value(i);
      outside -= alpha_[topic];
    }
    // Empty places weigh nothing, and repeat a topic whose phi is at hand.
    std::fill(topics + list.size(), topics + width, list.size() > 0 ? topics[list.size() - 1] : 0);
    for (Index m = 0; m < terms_.modality_of().count; ++m) {
      const Scalar* cost = terms_.left_out_in(m).cost;
      for (Index i = 0; cost != nullptr && i < list.size(); ++i) {
        numbers[(Lists::cost + m) * width + i] = cost[topics[i]];
      }
    }
    at(lists_.heads, row) = {list.size(), 1 + share_of(list.rest(), outside)};
    return alpha_sum_ + listed + list.rest();
  }

  /// Writes n_td to the row of counts.
  void share_out(const Document<Scalar>& document, Index row, Scalar tokens, Normalisers<Scalar> out,
                 Scratch& scratch) const {
    Scalar* counted = scratch.places.data(leave_out_run);
    std::fill_n(counted, lists_.width, Scalar{0});
    nominees_.fetch(document.words);
    const PickedRows<Scalar> words(phi_, document.words);
    for (Range run; run.end < document.size();) {
      run = terms_.run_of_one_modality(document, run.end);
      const ListedNonzeros<Scalar> nonzeros =
          listed(row, words.part(run.begin, run.end), document.counts.data() + run.begin, words.ids[run.begin]);
      dispatch<ShortlistKernel<true>, Scalar>(kernels_, &nonzeros, scratch.places.data(),
                                              Normalisers<Scalar>{out.ordinary + run.begin, out.left_out + run.begin},
                                              counted, static_cast<Scalar*>(nullptr));
    }

    const auto [size, factor] = at(lists_.heads, row);
    const std::int32_t* topics = lists_.topics.data() + row * lists_.width;
    Scalar* n_td = scratch.rows.data(Rows::counts);
    std::fill_n(n_td, phi_.stride(), Scalar{0});
    for (Index i = 0; i < document.size(); ++i) {
      nominees_.add(at(document.words, i), factor * safe_ratio(at(document.counts, i), out.left_out[i]), n_td);
    }
    Scalar outside = alpha_sum_;
    for (Index i = 0; i < size; ++i) {
      n_td[topics[i]] = counted[i];
      outside -= alpha_[topics[i]];
    }
    const Scalar remaining = tokens - terms_.sum_of(n_td, scratch.rows);
    add_multiple(kernels_, share_of(std::max(remaining, Scalar{0}), outside), alpha_, phi_.stride(), n_td);
    for (Index i = 0; i < size; ++i) {
      n_td[topics[i]] = counted[i];
    }
  }

  /// From the document's open list.
  void write_theta(Index row, Scalar total, Scalar* theta) const {
    const auto [size, factor] = at(lists_.heads, row);
    std::fill_n(theta, phi_.stride(), Scalar{0});
    add_multiple(kernels_, factor / total, alpha_, phi_.stride(), theta);
    for (Index i = 0; i < size; ++i) {
      theta[at(lists_.topics, row * lists_.width + i)] = lists_.numbers(row, i) / total;
    }
  }

  /// tokens / outside, unless the prior outside a list is only the rounding error of a list that has every topic.
  [[nodiscard]] Scalar share_of(Scalar tokens, Scalar outside) const {
    return outside > static_cast<Scalar>(1e-4) * alpha_sum_ ? tokens / outside : 0;
  }

  /// `word` is any of theirs. The least prior on Phi is the same in all the topics of a modality.
  [[nodiscard]] ListedNonzeros<Scalar> listed(Index fixed, const PickedRows<Scalar>& picked, const Scalar* counts,
                                              WordId word) const {
    const Index modality = terms_.modality_of()[word];
    const double share = settings_.leave_out.word_share;
    return {.phi = phi_,
            .prior_sums = nominees_.prior_sums(),
            .lists = lists_,
            .fixed = fixed,
            .picked = picked,
            .counts = counts,
            .modality = modality,
            .token = terms_.left_out_in(modality).token,
            .least_ratio = static_cast<Scalar>(share > 0 ? sweep_.least_phi(modality, 0) / share : 0)};
  }

  const Sweep<Scalar>& sweep_;
  const Settings& settings_;
  Kernels kernels_;
  const Padded& phi_;
  LeaveOutTerms<Scalar> terms_;
  const Scalar* alpha_;
  Scalar alpha_sum_;
  Nominees<Scalar> nominees_;
  /// For one block.
  Lists lists_;
};

}  // namespace kedge::detail
