#include "guide_flags.hpp"

#include "input.hpp"
#include "kedge/text/guide_file.hpp"
#include "numbers.hpp"

namespace kedge::cli {

void add_guides(const GuideArguments& arguments, FitOptions& options) {
  std::vector<TopicGuide>& guides = options.guides;
  if (!arguments.file.empty()) {
    std::ranges::move(read_guides(open_input(arguments.file), arguments.seed_strength), std::back_inserter(guides));
  }
  if (!arguments.categories.empty()) {
    options.categories = read_categories(open_input(arguments.categories));
  }
  if (!arguments.freeze.empty()) {
    const Model<> model = read_model(arguments.freeze);
    const std::string& listed = arguments.freeze_topics;
    for (const Index topic : listed.empty() ? numbers_below(model.topics()) : parse_topics(listed, model.topics())) {
      guides.push_back(frozen_topic(model, topic));
    }
    if (options.hidden_guides.empty()) {
      options.hidden_guides = options_like(model).hidden_guides;
    }
  }
  for (int number = 1, left = arguments.background; left > 0; ++number) {
    const std::string name = number == 1 ? "background" : concat("background ", number);
    if (std::ranges::count(guides, name, &TopicGuide::name) == 0) {
      guides.push_back({.name = name, .background = true});
      --left;
    }
  }
}

std::map<std::string, double> named_weights(const std::vector<std::string>& values, const char* flag,
                                            const char* kind) {
  std::map<std::string, double> weights;
  for (const std::string& value : values) {
    const std::size_t sign = value.rfind('=');
    if (sign == 0 || sign == std::string::npos) {
      throw UsageError(concat(flag, ": expected ", kind, "=WEIGHT, got ", excerpt(value)));
    }
    if (!weights.emplace(value.substr(0, sign), parse_number(value.substr(sign + 1), 1e-6, 1e6)).second) {
      throw UsageError(concat(flag, " is given twice for ", excerpt(value.substr(0, sign))));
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
