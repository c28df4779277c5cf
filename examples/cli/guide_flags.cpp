#include "guide_flags.hpp"

#include "input.hpp"
#include "kedge/core/blanks.hpp"
#include "kedge/text/decode.hpp"
#include "numbers.hpp"

namespace kedge::cli {
namespace {

/// A line is "name: seed seed", with either part optional. Seeds may also be separated by commas.
std::vector<TopicGuide> read_guides(const std::string& path, double strength) {
  const detail::DecodedText text(open_input(path), "UTF-8", InMemory{});
  std::vector<TopicGuide> guides;
  for (detail::Scanner scanner(text.open()); scanner.next_filled_line();) {
    std::string line(scanner.rest());
    if (line == "#" || line.starts_with("# ")) {
      continue;
    }
    TopicGuide& guide = guides.emplace_back(TopicGuide{.seed_strength = strength});
    if (const std::size_t colon = line.find(':'); colon != std::string::npos) {
      guide.name = line.substr(0, colon);
      guide.name.erase(guide.name.find_last_not_of(" \t") + 1);
      line.erase(0, colon + 1);
    }
    std::ranges::replace(line, ',', ' ');
    guide.seeds = detail::split_at_blanks(line);
  }
  detail::require(!guides.empty(), path, " holds no guides");
  return guides;
}

}  // namespace

std::vector<TopicGuide> guides_of(const GuideArguments& arguments, std::vector<TopicGuide> guides) {
  if (!arguments.file.empty()) {
    std::ranges::move(read_guides(arguments.file, arguments.seed_strength), std::back_inserter(guides));
  }
  if (!arguments.freeze.empty()) {
    const Model<> model = read_model(arguments.freeze);
    const std::string& listed = arguments.freeze_topics;
    for (const Index topic :
         listed.empty() ? detail::ids_in({0, model.topics()}) : parse_topics(listed, model.topics())) {
      guides.push_back(frozen_topic(model, topic));
    }
  }
  for (int number = 1, left = arguments.background; left > 0; ++number) {
    const std::string name = number == 1 ? "background" : detail::concat("background ", number);
    if (std::ranges::count(guides, name, &TopicGuide::name) == 0) {
      guides.push_back({.name = name, .background = true});
      --left;
    }
  }
  return guides;
}

std::map<std::string, double> named_weights(const std::vector<std::string>& values, const char* flag,
                                            const char* kind) {
  std::map<std::string, double> weights;
  for (const std::string& value : values) {
    const std::size_t sign = value.rfind('=');
    if (sign == 0 || sign == std::string::npos) {
      throw UsageError(detail::concat(flag, ": expected ", kind, "=WEIGHT, got ", detail::excerpt(value)));
    }
    if (!weights.emplace(value.substr(0, sign), parse_number(value.substr(sign + 1), 1e-6, 1e6)).second) {
      throw UsageError(detail::concat(flag, " is given twice for ", detail::excerpt(value.substr(0, sign))));
    }
  }
  return weights;
}

ModalityWeights weights_of(const std::vector<std::string>& flags, bool relative) {
  constexpr std::string_view ending = ",relative";
  std::vector<std::string> values;
  for (const std::string& flag : flags) {
    if (flag.ends_with(ending) == relative) {
      values.push_back(flag.substr(0, flag.size() - (relative ? ending.size() : 0)));
    }
  }
  return named_weights(values, "--weight", "MODALITY");
}

}  // namespace kedge::cli
