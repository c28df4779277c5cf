#include "token_flags.hpp"

#include "numbers.hpp"

namespace kedge::cli {

TokenFunctors<> token_functors_of(const NeighbourArguments& flags, const std::vector<Index>& background) {
  const std::vector<std::string> parts = split_at(flags.method, '=');
  const std::string& name = parts.front();
  const auto strength = [&](double usual, double most) {
    return parts.size() > 1 ? parse_number(parts.back(), 0.0, most) : usual;
  };
  const bool has_window = name == "sum" || name == "segmentation";
  if (flags.window && !has_window) {
    throw UsageError("--window needs --neighbours sum or segmentation");
  }
  const Index window = flags.window.value_or(MovingSum().window);
  TokenFunctors<> functors;
  if (name == "sum" && parts.size() <= 2) {
    functors.add(MovingSum{strength(1, 1e6), window, background});
  } else if (name == "segmentation" && parts.size() <= 2) {
    functors.add(Segmentation{window, strength(Segmentation().threshold, 1), background});
  } else if (name == "path" && parts.size() <= 2) {
    functors.add(BestPath{strength(BestPath().change_cost, 1e6)});
  } else if (flags.method == "product") {
    functors.add(MovingProduct());
  } else if (!flags.method.empty() && flags.method != "none") {
    throw UsageError("--neighbours takes path[=COST], segmentation[=THRESHOLD], sum[=TAU], product or none");
  }
  return functors;
}

}  // namespace kedge::cli
