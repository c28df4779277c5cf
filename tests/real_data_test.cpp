#include "kedge/fit.hpp"
#include "kedge/io/gzip.hpp"
#include "kedge/io/uci.hpp"
#include "support/files.hpp"
#include "support/judge.hpp"

namespace kedge::test {

TEST_CASE("the defaults on 20 Newsgroups are as good as 1,000 Gibbs sweeps", "[data]") {
  const auto folder = real_data("corpora/");
  if (!folder) {
    return;
  }
  const Corpus<> corpus =
      read_uci(open_gzip(*folder + "docword.20ng.txt.gz"), open_gzip(*folder + "vocab.20ng.txt.gz"));
  CHECK(corpus.documents() == 18251);
  CHECK(corpus.tokens() == 1275636);
  const Verdict verdict = judge(corpus, fit(part_of(corpus, false), {.topics = 100}).phi());
  CHECK(verdict.perplexity.value <= 2364);
  CHECK(verdict.npmi >= 0.336);
}

TEST_CASE("headlines, whose Q has large negative eigenvalues, get an anchor for every topic", "[data]") {
  if (const auto path = real_data("corpora/docword.googlenews.txt.gz")) {
    CHECK(fit(read_uci(open_gzip(*path)), {.topics = 100, .passes = 0}).report().anchors.size() == 100);
  }
}

}  // namespace kedge::test
