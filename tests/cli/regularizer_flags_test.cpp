// The regularizers that read files or time stamps, and the scores of labels, through the command.

#include "cli/shell.hpp"

namespace kedge::test {
namespace {

/// Two subjects, with a label, a year and an author.
struct StampedShell : Shell {
  StampedShell() {
    detail::Random random(1);
    std::string text;
    for (Index d = 0; d < 120; ++d) {
      text += detail::concat('d', d, " |text the");
      for (int token = 0; token < 8; ++token) {
        text += detail::concat(" w", 8 * (d % 2) + random.below(12));
      }
      text += detail::concat(" |label c", d % 10 == 0 ? 2 : d % 2, " |year ", 2000 + random.below(6));
      text += detail::concat(" |author a", d % 4, '\n');
    }
    write("all.vw", text);
    write("authors.txt", "a0 a1\na2 a3 2\na0 nobody\n");
    write("pairs.txt", "w0 w19 5\nw1 w2:3 w3:1\n");
  }

  [[nodiscard]] Dense phi_after(const std::string& flags) const {
    succeed("fit @all.vw --topics 2 --passes 12 --out @m " + flags);
    succeed("export @m --no-labels --phi @phi.tsv");
    return read_matrix(path("phi.tsv"));
  }
};

}  // namespace

TEST_CASE("each regularizer's flag changes the fit, and gives the same streamed", "[cli]") {
  StampedShell shell;
  shell.write("old.vw", "d |text w3 gone w1 w1\n");
  shell.succeed("fit @old.vw --topics 1 --out @old");
  const Dense plain = shell.phi_after("");
  Dense previous = plain;
  for (const std::string flags :
       {"--balance-labels 1,relative,modality=label", "--specified-sparsity 1,most=4,modality=text",
        "--specified-sparsity 1,mass=0.5,per-word,from=3", "--biterms 0.5,relative --word-pairs @pairs.txt",
        "--coherence 0.1,relative --word-pairs @pairs.txt", "--smooth-time 0.1,relative,modality=year,topics=1",
        "--net-plsa 10,modality=author --edges @authors.txt", "--repel 0.1,relative --repel-from @old",
        "--repel 0.1,relative,squared --repel-from @old --repel-topics 0"}) {
    CAPTURE(flags);
    const Dense phi = shell.phi_after(flags);
    CHECK(distance(phi, plain) > 1e-3);
    CHECK(distance(phi, previous) > 1e-4);
    CHECK(distance(phi, shell.phi_after(flags + " --stream")) == 0);
    previous = phi;
  }
  CHECK(distance(shell.phi_after("--biterms 0.5,relative"), plain) > 1e-3);
  // In each topic, one word of each of the four modalities.
  CHECK((shell.phi_after("--specified-sparsity 1,most=1").array() > 0).count() == 8);
}

TEST_CASE("the command explains mistakes in the regularizers' flags and files", "[cli]") {
  const StampedShell shell;
  const std::string fit = "fit @all.vw --topics 2 --out @m ";
  CHECK_THAT(shell.succeed(fit + "--net-plsa 1,modality=author --edges @authors.txt").log, says("left out 1 of 3"));
  shell.check_fails(fit + "--smooth-time 1", 2, "1,modality=NAME");
  shell.check_fails(fit + "--smooth-time 1,modality=day", 2, "no modality");
  shell.check_fails(fit + "--smooth-time 1,modality=text", 1, "cannot tell the time");
  shell.check_fails(fit + "--net-plsa 1,modality=author", 2, "--edges");
  shell.check_fails(fit + "--net-plsa 1,modality=label --edges @authors.txt", 1, "holds no edge");
  shell.check_fails(fit + "--net-plsa 1,modality=author --net-plsa 1,modality=year --edges @authors.txt", 2,
                    "the same modality");
  shell.check_fails(fit + "--word-pairs @pairs.txt", 2, "--biterms or --coherence");
  shell.check_fails(fit + "--biterms 1 --stream", 2, "--word-pairs");
  shell.check_fails(fit + "--biterms 1,squared", 2, "after a comma");
  shell.check_fails(fit + "--specified-sparsity 1,words=3", 2, "most=N");
  shell.check_fails("fit @all.vw --topics 2 --out @n --repel 1 --repel-from @m --repel-topics 2", 2, "--repel-topics");
  shell.check_fails(fit + "--repel 1 --repel-from @m", 2, "would overwrite an input");
}

TEST_CASE("the command scores background words and labels", "[cli]") {
  const StampedShell shell;
  shell.succeed("fit @all.vw --topics 2 --out @m");
  const nlohmann::json scores = shell.json("score @m @all.vw --target label");
  // Both subjects have "the" and 4 of the other 20 words. No topic is left for the third label.
  CHECK_THAT(scores["background_word_share"].get<double>(), WithinAbs(5.0 / 21, 1e-9));
  CHECK_THAT(scores["background_token_share"].get<double>(), WithinAbs(1.0 / 9 + 8.0 / 27, 0.03));
  CHECK_THAT(scores["label_precision"].get<double>(), WithinAbs(0.9, 0.02));
  CHECK_THAT(scores["balanced_label_precision"].get<double>(), WithinAbs(2.0 / 3, 0.02));
  CHECK(scores["labelled_documents"] == 120);
  CHECK_FALSE(shell.json("score @m @all.vw").contains("label_precision"));
  shell.check_fails("score @m @all.vw --target tag", 2, "no modality");
}

}  // namespace kedge::test
