// Modalities, guided topics, streaming and checkpoints, through the command.

#include "cli/shell.hpp"
#include "kedge/io/model_file.hpp"

namespace kedge::test {
namespace {

/// Two subjects, with a label before the text.
std::string labelled_lines(const std::string& before_text, const std::string& before_label) {
  const std::array<std::string, 2> words{" apple pear plum fruit", " bolt nut screw tool"};
  std::string text;
  for (std::size_t d = 0; d < 60; ++d) {
    text += detail::concat('d', d, before_label, d % 2 == 0 ? "fruit" : "metal", before_text, words[d % 2],
                           words[d % 2].substr(0, words[d % 2].find(' ', 1 + d % 7)), " thing\n");
  }
  return text;
}

}  // namespace

TEST_CASE("the command fits, shows, exports and predicts modalities", "[cli]") {
  Shell shell;
  shell.write("all.vw", labelled_lines(" |text", " |label "));
  shell.write("new.vw", "first |text bolt nut\nsecond |text pear |label metal\n");
  shell.write("guides.txt", "\xef\xbb\xbf# two topics\r\n\r\nsweet things : apple, pear\r\nbolt\r\n");
  CHECK(shell.json("info @all.vw")["modalities"] == nlohmann::json{{"label", 2}, {"text", 9}});
  const Outcome fitted = shell.succeed(
      "fit @all.vw --topics 2 --weight label=2 --guides @guides.txt --sparse-phi 3,modality=label --smooth-phi "
      "0.1,modality=text --out @m");
  CHECK_THAT(fitted.out, says("[sweet things] apple"));
  CHECK_THAT(fitted.out, says("|label fruit\n"));
  const nlohmann::json topics = shell.json("topics @m")["topics"];
  CHECK(topics[0]["name"] == "sweet things");
  CHECK(topics[1]["modalities"]["label"][0]["word"] == "metal");
  CHECK(shell.json("topics @m --modality label")["topics"][1]["words"][0]["probability"] == 1);

  shell.succeed("predict @m @new.vw --target label --no-labels --out @labels.tsv");
  CHECK(distance(read_matrix(shell.path("labels.tsv")), Dense{{0, 1}, {1, 0}}) < 0.1);
  shell.succeed("export @m --phi @phi.tsv");
  CHECK_THAT(read_file(shell.path("phi.tsv")), says("word\tsweet things\ttopic_1\nlabel|fruit\t1\t0\n"));
  CHECK(shell.json("score @m @all.vw --topic-matrix")["perplexity"] < 6);
  shell.succeed("report @m @all.vw --out @report.html");

  shell.succeed("convert @all.vw --to uci --out @docword.txt");
  shell.succeed("convert @docword.txt --vocab @docword.txt.vocab --modality-column text --to vw --out @back.vw");
  CHECK(shell.json("info @back.vw") == shell.json("info @all.vw"));

  shell.succeed("fit @all.vw --topics 3 --freeze @m --freeze-topics 0 --background 1 --out @n");
  const nlohmann::json more = shell.json("topics @n")["topics"];
  CHECK(more[0]["words"] == topics[0]["words"]);
  CHECK(more[1]["background"] == true);

  shell.succeed("fit @all.vw --topics 4 --freeze @n --background 1 --out @o");
  shell.write("plain.vw", "a | apple pear\n");
  shell.succeed("fit @plain.vw --topics 1 --out @plain");
  shell.check_fails("transform @plain @all.vw --out @t.tsv", 1, "any of the modalities 'label', 'text'");

  shell.write("bad.txt", "fruit: mango\n");
  shell.check_fails("fit @all.vw --topics 2 --guides @bad.txt --out @m", 1, "'mango'");
  shell.succeed("fit @all.vw --topics 2 --weight label=1,relative --out @m");
  CHECK_THAT(load_model(shell.path("m")).report().modality_shares.at(0), WithinAbs(0.5, 1e-6));
  CHECK_THAT(shell.succeed("fit @all.vw --topics 2 --loss-power 2 --out @m").log,
             says("note: EM was plain, as tokens can be left out only under the logarithmic loss"));
  shell.check_fails("fit @all.vw --topics 2 --weight tags=2,relative --out @m", 2, "no modality 'tags'");
  shell.check_fails("fit @all.vw --topics 2 --weight tags=2 --out @m", 2, "no modality 'tags'");
  shell.check_fails("predict @m @new.vw --target tags --out @t.tsv", 1, "no modality 'tags'");
}

TEST_CASE("streaming gives the same files from every format, and leaves no others", "[cli]") {
  Shell shell;
  shell.write("all.vw", labelled_lines(" |text", " |label "));
  shell.write("all.mallet", labelled_lines("\t", "\t"));
  shell.write("all.txt", labelled_lines("", " "));
  shell.write("all.csv", "id,label,text\n" + labelled_lines(",", ","));
  for (const std::string format : {"uci", "ldac", "mm", "svmlight"}) {
    shell.succeed(detail::concat("convert @all.txt --format text --to ", format, " --out @all.", format));
  }
  const std::string corpus =
      GENERATE("@all.vw", "@all.mallet", "@all.txt --format text", "@all.csv --text-column text --name-column id",
               "@all.uci", "@all.ldac", "@all.mm --vocab @all.mm.vocab", "@all.svmlight");
  const Index files = shell.files();
  shell.succeed("fit " + corpus + " --topics 2 --out @memory");
  shell.succeed("fit " + corpus + " --topics 2 --stream --scratch @ --checkpoint @progress --out @disk");
  CHECK(read_file(shell.path("memory")) == read_file(shell.path("disk")));
  for (const std::string kind : {".tsv", ".npy"}) {
    shell.succeed(detail::concat("transform @disk ", corpus, " --out @memory", kind));
    shell.succeed(detail::concat("transform @disk ", corpus, " --stream --scratch @ --out @disk", kind));
    CHECK(read_file(shell.path("memory" + kind)) == read_file(shell.path("disk" + kind)));
  }
  CHECK(shell.files() == files + 6);
}

TEST_CASE("what cannot be streamed is refused with the reason", "[cli]") {
  Shell shell;
  shell.write("docword.txt", "2 2 3\n2 1 1\n1 1 1\n1 2 1\n");
  shell.succeed("fit @docword.txt --topics 1 --out @m");
  shell.check_fails("fit @docword.txt --topics 1 --stream --out @m", 1, "in the order of their documents");
  shell.check_fails("fit @docword.txt --topics 1 --stream --document-graph 1 --links @l --out @m", 2, "all of Theta");
  shell.check_fails("fit @docword.txt --topics 1 --stream --scratch @none --out @m", 1, "scratch file");
  shell.check_fails("fit @docword.txt --topics 1 --checkpoint @m --out @m", 2, "name the same file");
}

}  // namespace kedge::test
