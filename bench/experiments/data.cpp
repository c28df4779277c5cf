#include <algorithm>
#include <map>

#include "experiments.hpp"
#include "kedge/corpus/filter.hpp"
#include "kedge/corpus/split.hpp"
#include "kedge/io/gzip.hpp"
#include "kedge/io/ldac.hpp"
#include "kedge/io/uci.hpp"
#include "kedge/text/table.hpp"

namespace kedge::experiments {

Corpus<> Data::corpus(const std::string& name) const {
  if (name == "ap") {
    return read_ldac(open_gzip(folder_ + "/ap.dat.gz"));
  }
  return read_uci(open_gzip(folder_ + "/docword." + name + ".txt.gz"),
                  open_gzip(folder_ + "/vocab." + name + ".txt.gz"));
}

Corpus<> Data::news_in_order() const {
  return read_table(open_gzip(folder_ + "/de-news.csv.gz"), {.text_columns = {"text"}, .label_column = "section"},
                    {.keep_order = true});
}

Newsgroups Data::newsgroups(const std::vector<std::string>& prefixes) const {
  const Vocabulary groups = read_vocabulary(open_gzip(folder_ + "/labels.20ng.txt.gz"));
  const Vocabulary parts = read_vocabulary(open_gzip(folder_ + "/split.20ng.txt.gz"));
  Newsgroups chosen;
  std::vector<Index> rows;
  std::map<std::string, double> numbers;
  for (Index d = 0; d < groups.size(); ++d) {
    const std::string group = groups.label(d);
    if (std::ranges::any_of(prefixes, [&](const std::string& prefix) { return group.starts_with(prefix); })) {
      (parts.label(d) == "train" ? chosen.train : chosen.test).push_back(std::ssize(rows));
      chosen.labels.push_back(numbers.try_emplace(group, static_cast<double>(numbers.size())).first->second);
      rows.push_back(d);
    }
  }
  chosen.corpus = filter_words(select_documents(corpus("20ng"), rows), {.min_documents = 3}).corpus;
  return chosen;
}

}  // namespace kedge::experiments
