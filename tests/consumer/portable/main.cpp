// Uses what differs between platforms: vector kernels, threads, scratch files, and files that replace others.

#include <kedge/kedge.hpp>

#include <iostream>

namespace portable {

struct OneBlock {
  kedge::Counts<> counts;

  void for_each_block(const auto& visit) const { visit(counts); }
};

class Trial {
 public:
  [[nodiscard]] bool passes(kedge::Kernels kernels) {
    const kedge::Execution execution{.threads = 2, .kernels = kernels};
    const auto model = kedge::fit(counts_, {.topics = topics, .execution = execution});
    expect("a fit finds the planted topics", is_near_planted(model));
    expect("so does plain EM",
           is_near_planted(kedge::fit(counts_, {.topics = topics, .execution = execution, .leave_one_out = false})));
    expect("so does a fit with shortlists",
           is_near_planted(kedge::fit(counts_, {.topics = topics, .execution = execution, .shortlist = 16})));
    expect("so does a streamed fit",
           is_near_planted(kedge::fit(OneBlock{counts_}, {.topics = topics, .execution = execution})));
    expect("one thread gives the same bits",
           model.phi() == kedge::fit(counts_, {.topics = topics, .execution = {1, kernels}}).phi());

    kedge::save_model("model.kedge", kedge::Model<>(planted_.cast<float>().eval()));
    kedge::save_model("model.kedge", model);
    expect("a saved model infers as before",
           kedge::load_model("model.kedge").transform(counts_, {execution}) == model.transform(counts_, {execution}));
    return has_passed_;
  }

 private:
  static constexpr kedge::Index topics = 20;

  [[nodiscard]] bool is_near_planted(const kedge::Model<>& model) const {
    return kedge::match_topics(model.phi(), planted_).mean_error < 0.2;
  }

  void expect(std::string_view claim, bool holds) {
    std::cout << (holds ? "  ok: " : "  FAILED: ") << claim << '\n' << std::flush;
    has_passed_ = has_passed_ && holds;
  }

  kedge::Matrix<double> planted_ = kedge::plant_topics({.words = 400, .topics = topics});
  kedge::Counts<> counts_ = kedge::sample_corpus(planted_).counts;
  bool has_passed_ = true;
};

}  // namespace portable

int main() try {
  bool has_passed = true;
  for (const auto kernels : {kedge::Kernels::portable, kedge::Kernels::avx2, kedge::Kernels::avx512}) {
    if (kedge::is_supported(kernels)) {
      std::cout << kedge::to_string(kernels) << " kernels\n";
      has_passed = portable::Trial().passes(kernels) && has_passed;
    }
  }
  return has_passed ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
