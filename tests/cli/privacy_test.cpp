#include "cli/shell.hpp"
#include "kedge/core/strings/links.hpp"
#include "kedge/io/masking.hpp"

namespace kedge::test {

TEST_CASE("a model holds no word that it left out", "[cli]") {
  Shell shell;
  std::string rows = read_file(KEDGE_TESTS_DIR "/inputs/tickets.csv");
  rows +=
      "speaker,2024-01-01,a@b.org,1,1,\"Ms Quillfeather, pass- word xyzzyplugh, 2025550199, "
      "http://wiki.intra.example.org\"\n";
  shell.write("tickets.csv", rows);
  const std::string flags = GENERATE("", "--stem --phrases", "--drop-duplicates --passages 10", "--max-words 10");
  shell.succeed("fit @tickets.csv --text-column review --topics 3 --out @m " + flags);
  CHECK_THAT(detail::in_ascii_lower(read_file(shell.path("m"))), says("speaker") && !says("quillfeath") &&
                                                                     !says("xyzzy") && !says("555") &&
                                                                     !says("example") && !says("clinic"));
}

TEST_CASE("a report holds only the columns that were asked for, and no address", "[cli]") {
  const Shell shell;
  const auto page = [&](const std::string& flags) {
    shell.succeed("fit %tickets.csv --text-column review --topics 3 --out @m --report @page.html " + flags);
    return read_file(shell.path("page.html"));
  };
  CHECK_THAT(page(""),
             says(R"("columns":[])") && says("Write to [address] or") && !says("example.") && !says("+1 202"));
  CHECK_THAT(page("--name-column email --by product --cluster phone"),
             says(R"("columns":["product"])") && !says("example.") && !says("+1 202"));
  CHECK_THAT(page("--show phone --where product!=speaker"),
             says("+1 202") && says(R"("selection":["product != speaker"])"));
  shell.check_fails("fit %tickets.csv --text-column review --topics 3 --out @n --report @n.html --show fone", 2,
                    "no column 'fone'");
  CHECK(!std::filesystem::exists(shell.path("n")));
}

TEST_CASE("links, addresses and telephone numbers are masked, and nothing else is", "[io]") {
  CHECK(detail::masked(" See (www.moss.de/a),\nask zoë.r@müller.de or @ann\tor bo@intranet ") ==
        " See ([link]\nask [address] or [address]\tor [address] ");
  CHECK(detail::masked("portal.acme.io?token=X 10.0.0.2/admin a.acme.local/u/4 moss.com?key=X o'brien@corp.ie") ==
        "[link] [link] [link] [link] [address]");
  CHECK(detail::masked("Call 555-0101, +49 30 1234567, (202) 555-0100, 202 555 0100 or 07700 900123.") ==
        "Call [number], [number], [number], [number] or [number].");
  const std::string plain =
      "3 @ $4, node.js/react U.S./China. Ende.Anfang 看 @ 2020-2024, 500-1000, 1 000 000 000, (2019), "
      "2024-01-02 10:00, 01-02-2024 10:00, 3.141592653, 0.0123456789";
  CHECK(detail::masked(plain) == plain);
}

}  // namespace kedge::test
