#include "cli/shell.hpp"

namespace kedge::test {

TEST_CASE("score compares main topics with a column of labels", "[cli]") {
  HelpDesk desk;
  desk.write("a.csv",
             "id,team,shop,text\n1,power,x,battery plug\n2,post,x,parcel carton\n3,power,x,battery cable\n"
             "4,post,x,battery socket\n5,,x,parcel courier\n6,post,x,zebra\n");
  const std::string score = "score @help @a.csv --text-column text";
  const nlohmann::json found = desk.json(score + " --labels team");
  // From scikit-learn.
  CHECK_THAT(found["nmi"].get<double>(), WithinAbs(0.3437110184854508, 1e-12));
  CHECK(found["purity"] == 0.75);
  CHECK(found["labels"] == 2);
  CHECK(found["compared_documents"] == 4);
  const nlohmann::json& battery = found["topics"][static_cast<std::size_t>(desk.topic_of("battery"))];
  CHECK(battery["label"] == "power");
  CHECK(battery["compared_documents"] == 3);
  CHECK(battery["purity"] == 2.0 / 3);
  CHECK(found["topics"][static_cast<std::size_t>(desk.topic_of("password"))]["label"].is_null());

  const nlohmann::json plain = desk.json(score);
  CHECK(found["kernel_purity"] == plain["purity"]);
  CHECK(!plain.contains("nmi"));

  const Outcome text = desk.succeed(score + " --labels team");
  CHECK_THAT(text.out, says("\nnmi ") && says(" 0.343711\n") && says(" 0.75\n") && says("\"power\""));
  CHECK_THAT(text.log, says("no label, which nmi and purity leave out: 1\n") &&
                           says("no known word, which nmi and purity leave out: 1\n"));
  CHECK_THAT(desk.succeed(score + " --labels shop").log, says("have one label"));
  CHECK_THAT(desk.succeed(score + " --labels id").log, says("no two documents share a label"));
  desk.check_fails(score + " --labels teem", 2, "there is no column 'teem', only 'id', 'team'");
  desk.check_fails(score + " --labels team --where id=5", 1, "no document has a label in the column 'team'");
}

TEST_CASE("score takes labels from metadata, and from the corpus itself", "[cli]") {
  HelpDesk desk;
  desk.write("a.jsonl", R"({"by": {"team": "power"}, "text": "battery plug"})"
                        "\n"
                        R"({"by": {"team": "post"}, "text": "parcel carton"})");
  desk.write("a.mallet", "one power battery plug\ntwo post parcel carton\n");
  desk.write("a.svmlight", "1 1:2\n2 2:1\n");
  desk.write("words.txt", "battery\nparcel\n");
  for (const std::string flags :
       {"%letters --meta %letters.csv --labels era", "%letters --meta %letters.csv --labels era --passages 10",
        "@a.jsonl --text-column text --labels by.team", "@a.mallet --format mallet --labels label",
        "@a.jsonl --text-column text --label-column by.team --labels label",
        "@a.svmlight --vocab @words.txt --labels label"}) {
    CAPTURE(flags);
    const nlohmann::json found = desk.json("score @help " + flags);
    CHECK(found["purity"] == 1);
    CHECK(found["labels"] == 2);
  }
  desk.check_fails("score @help @a.mallet --format mallet --labels team", 2, "no column 'team', only 'label'");
  desk.write("a.txt", "battery plug\nparcel carton\n");
  desk.check_fails("score @help @a.txt --labels label", 2, "give a table of it (--meta)");
}

}  // namespace kedge::test
