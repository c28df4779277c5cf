#include "kedge/text/html.hpp"

#include "support/words.hpp"

namespace kedge::test {

TEST_CASE("tags, entities, scripts and comments are no words", "[text]") {
  const auto [html, bag] = GENERATE(table<std::string, std::string>({
      {"Tea &amp; cake at noon<br />free", "tea cake at noon free"},
      {"caf&eacute; caf&#233; caf&#xE9;&nbsp;café", "café:4"},
      {"<!DOCTYPE html><html><head><meta charset='latin1'><title>Moss</title><style>p{color:red}</style></head>"
       "<body><p class=big>Якорь</p><p>t<b>ra</b>m<script>if (aa<bb) cc()</script><!-- hidden --></body></html>tail",
       "moss якорь tram tail"},
      {"<table><tr><td>moss</td><td>rain</td></tr></table><article>fern</article><a href=\"/x\">pond</a>",
       "moss rain fern pond"},
      {"Tea &amp;amp; cake &lt;br&gt; noon", "tea cake noon"},
      {"<item><![CDATA[moss <i>rain</i>]]></item>", "moss rain"},
      {"<p>the &lt;table&gt; tag, &lt;script&gt; moss &lt;/script&gt;</p>", "the table tag script:2 moss"},
      {"<a onclick=\"if(aa<bb)go()\">tram</a> <![if mso]>CO<sub>2</sub><![endif]>", "tram co2"},
      {"</div></mark></body>moss<p>rain", "moss rain"},
      {R"(<div><script>box.innerHTML = "<div>hi</div>" + "</div>"; track(cookie);</script><p>moss rain</p></div>)",
       "moss rain"},
      {"<p>moss</p></script> then <script> rain", "moss then script rain"},
      {"Embed an <iframe> tag, then <b>moss</b> <script>go()</script> stays", "embed an tag then moss stays"},
      {R"(<textarea> first<br><a href="/x" class="button">moss</a></textarea> rain)", "first moss rain"},
      {R"(<p>Set the <TITLE> now.</p><span style="color:red">moss</span>)", "set the now moss"},
      {"don&#146;t c&#156;ur s&#x9C;ur &#0;moss&#xD800;rain", "don't cœur sœur moss rain"},
      {"&Ccaron;esk&aacute; &zcaron;ena &lstrok;adna&comma;&fjlig;ord&NonBreakingSpace;&ZHcy;&ucy;&kcy;",
       "česká žena ładna fjord жук"},
      {"<p>&notit; &copy2024 &#moss", "notit copy2024 moss"},
  }));
  CHECK(bag_of(html, {.settings = {}, .html_parser = text_of_html}) == bag);
}

TEST_CASE("plain text loses nothing to the HTML parser", "[text]") {
  const std::string text =
      GENERATE(as<std::string>{}, "a < b and moss > rain", "if moss<b and rain>fern", "I <3 trams > buses",
               "List<String> or vector<int>", "AT&T; R&D &unknown; x", "use <script> then moss",
               "moss <!-- rain > fern", "x<y z=3>w", "i<p and q=2 or r>s", "govern-\nment <é>");
  CHECK(text_of_html(text) == text);
}

TEST_CASE("deep and long HTML is read to its end", "[text]") {
  std::string html;
  for (int i = 0; i < 3000; ++i) {
    html += "<div>rain ";
  }
  CHECK(bag_of(html.append(11000000, ' ') + "moss", {.html_parser = text_of_html}) == "rain:3000 moss");
}

TEST_CASE("HTML is never left in without a word, nor taken out against a model's recipe", "[text]") {
  const std::string html = "<span>moss</span>";
  Words notes;
  const Corpus<> unparsed = collected({html}, {.notes = &notes});
  CHECK_THAT(detail::listed(notes), says("html_parser"));
  TextOptions options = like_saved(unparsed);
  options.html_parser = text_of_html;
  CHECK(bag_of(html, options) == "span:2 moss");

  options = like_saved(collected({html}, {.html_parser = text_of_html}));
  CHECK(bag_of("moss", options) == "moss");
  CHECK_THROWS_WITH(bag_of(html, options), says("kedge::text_of_html"));
  CHECK(bag_of(html, {.settings = {.keep_markup = true}, .html_parser = text_of_html}) == "span:2 moss");
}

TEST_CASE("a page with very many attributes or unmatched tags reads as a short one does", "[text]") {
  const auto times = [](int count, const std::string& part) {
    std::string all;
    for (int i = 0; i < count; ++i) {
      all += part;
    }
    return all;
  };
  const auto words_of = [](const std::string& html) {
    std::string text = text_of_html(html);
    std::ranges::replace(text, '\n', ' ');
    return detail::split_at_blanks(text);
  };
  CHECK(words_of("a<div" + times(2000, " x=\"y > z\"") + ">b</div>c<br" + times(2000, " x='y'") + "/>d") ==
        std::vector<std::string>{"a", "b", "c", "d"});
  CHECK(words_of(times(2000, "<span>a</i>b</div>c ") + "<div>d</div>e") ==
        detail::split_at_blanks(times(2000, "abc ") + "d e"));
  const std::string image = "<img src=\"data:image/png;base64," + times(5000, "Q") + "==\">";
  CHECK(words_of("a " + image + " \"b\" <a href=\"y\">c</a> d") == std::vector<std::string>{"a", "\"b\"", "c", "d"});
}

}  // namespace kedge::test
