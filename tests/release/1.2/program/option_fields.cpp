#include "../../1.1/program/support.hpp"

namespace release_1_2 {

using kedge::Index;
using release_1_1::check_fields, release_1_1::Strings;

TEST_CASE("1.2: the new options keep their fields", "[1.2]") {
  check_fields<std::string, Strings, Strings>(kedge::Category{.name = {}, .seeds = {}, .aliases = {"a"}},
                                              &kedge::Category::aliases);
  check_fields<Index, Index, kedge::Execution>(
      kedge::CategoryAdviceOptions{.seeds = {}, .documents = {}, .execution = {.threads = 3}},
      &kedge::CategoryAdviceOptions::execution);
  check_fields<std::optional<int>, std::uint64_t, kedge::Execution>(
      kedge::RefitOptions{.fits = {}, .seed = {}, .execution = {.threads = 3}}, &kedge::RefitOptions::execution);
  check_fields<bool, bool, bool, bool, bool, std::optional<kedge::SizeRule>>(
      kedge::Circumstances{.is_update = {},
                           .is_streamed = {},
                           .has_ranks = {},
                           .has_parent = {},
                           .has_transactions = {},
                           .size_rule = kedge::SizeRule::perplexity},
      &kedge::Circumstances::size_rule);
  check_fields<std::string_view, std::string_view>(kedge::FieldName{.field = {}, .name = "a"}, &kedge::FieldName::name);
}

TEST_CASE("1.2: the older options keep the fields that they gained", "[1.2]") {
  check_fields<std::string, std::string, bool, kedge::Comparison>(
      kedge::Condition{.column = {}, .value = {}, .excludes = {}, .comparison = kedge::Comparison::at_most},
      &kedge::Condition::comparison);
  check_fields<kedge::DateOrder, kedge::Period, std::string, std::string>(
      kedge::DateOptions{
          .order = kedge::DateOrder::year_first, .period = kedge::Period::hour, .format = {}, .language = "de"},
      &kedge::DateOptions::language);
  check_fields<std::string, kedge::Execution, std::vector<kedge::EffectOptions>, Strings>(
      kedge::ReportOptions{.effects = {}, .show = {"a"}}, &kedge::ReportOptions::show);
  check_fields<std::string, bool, Strings, std::string, std::string, kedge::DateOptions, bool, kedge::Execution,
               std::string, bool, Index>(kedge::EffectOptions{.execution = {}, .within = {}, .words = {}, .bins = 4},
                                         &kedge::EffectOptions::bins);
  // The designators hold these to their names and order.
  CHECK(kedge::FitOptions{.transaction_weights = {},
                          .upper_guides = {},
                          .hidden_guides = {},
                          .tags = {{"a", "b"}},
                          .tolerance = 0.01,
                          .categories = {},
                          .categories_from = "a"}
            .tolerance == 0.01);
}

}  // namespace release_1_2
