#pragma once

// The section of a model file that says how its text was split. The layout is in this folder's README.

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "kedge/core/bytes.hpp"
#include "kedge/corpus/text_settings.hpp"

namespace kedge::detail {

inline void pack_flag(ByteWriter& out, bool flag) { out.number<std::uint8_t>(flag ? 1 : 0); }
inline bool unpack_flag(ByteReader& in) { return in.number<std::uint8_t>() != 0; }

template <Number T>
void pack_optional(ByteWriter& out, std::optional<T> value) {
  pack_flag(out, value.has_value());
  out.number(value.value_or(0));
}

template <Number T>
std::optional<T> unpack_optional(ByteReader& in) {
  const bool has_value = unpack_flag(in);
  const auto value = in.number<T>();
  return has_value ? std::optional(value) : std::nullopt;
}

inline void pack(ByteWriter& out, const TextSummary& summary) {
  out.texts(summary.languages);
  pack_flag(out, summary.is_language_given);
  for (const Index size : {summary.texts, summary.documents, summary.tokens, summary.kept_words, summary.kept_tokens,
                           summary.filtered_words}) {
    out.number<std::int64_t>(size);
  }
  for (const std::vector<TextStep>* steps : {&summary.removed, &summary.joined}) {
    out.number<std::uint64_t>(steps->size());
    for (const TextStep& step : *steps) {
      out.text(step.name);
      for (const Index size : {step.documents, step.words, step.tokens}) {
        out.number<std::int64_t>(size);
      }
      out.texts(step.examples);
    }
  }
}

inline TextSummary unpack_summary(ByteReader& in) {
  const auto size = [&] { return static_cast<Index>(in.number<std::int64_t>()); };
  TextSummary summary{in.texts(), unpack_flag(in), size(), size(), size(), size(), size(), size()};
  for (std::vector<TextStep>* steps : {&summary.removed, &summary.joined}) {
    for (auto left = in.number<std::uint64_t>(); left > 0; --left) {
      steps->push_back({std::string(in.text()), size(), size(), size(), in.texts()});
    }
  }
  return summary;
}

inline void pack(ByteWriter& out, const TextRecipe& recipe) {
  out.texts(recipe.languages);
  pack_flag(out, recipe.parses_html);
  for (const std::vector<std::string>* list :
       {&recipe.listed, &recipe.stand_ins, &recipe.uninformative, &recipe.mended}) {
    out.texts(*list);
  }
  out.number<std::uint64_t>(recipe.phrases.size());
  for (const std::vector<std::string>& phrase : recipe.phrases) {
    out.texts(phrase);
  }
  out.number<std::uint64_t>(recipe.spellings.size());
  for (const auto& [term, spelling] : recipe.spellings) {
    out.text(term);
    out.text(spelling);
  }
  pack(out, recipe.summary);
  out.list(recipe.listed_by);
  for (const bool flag :
       {recipe.keeps_acronyms, recipe.stems_with_cedillas, recipe.has_transactions, recipe.drops_duplicates}) {
    pack_flag(out, flag);
  }
  out.texts(recipe.kept_words);
  pack_optional<std::int64_t>(out, recipe.min_documents);
  pack_optional(out, recipe.max_share);
  pack_optional<std::int64_t>(out, recipe.max_words);
  out.number<std::int64_t>(recipe.passage_words);
}

inline TextRecipe unpack_recipe(ByteReader& in) {
  TextRecipe recipe{in.texts(), unpack_flag(in), in.texts(), in.texts(), in.texts(), in.texts()};
  for (auto left = in.number<std::uint64_t>(); left > 0; --left) {
    recipe.phrases.push_back(in.texts());
  }
  for (auto left = in.number<std::uint64_t>(); left > 0; --left) {
    const std::string_view term = in.text();
    recipe.spellings.emplace_hint(recipe.spellings.end(), term, in.text());
  }
  recipe.summary = unpack_summary(in);
  if (in.empty()) {
    return recipe;
  }
  recipe.listed_by = in.list<std::uint32_t>();
  require(
      recipe.listed_by.empty() || (recipe.listed_by.size() == recipe.listed.size() && recipe.languages.size() <= 32),
      "the stop lists do not match their languages");
  for (bool* flag :
       {&recipe.keeps_acronyms, &recipe.stems_with_cedillas, &recipe.has_transactions, &recipe.drops_duplicates}) {
    *flag = unpack_flag(in);
  }
  recipe.kept_words = in.texts();
  recipe.min_documents = unpack_optional<std::int64_t>(in);
  recipe.max_share = unpack_optional<double>(in);
  recipe.max_words = unpack_optional<std::int64_t>(in);
  recipe.passage_words = in.number<std::int64_t>();
  return recipe;
}

inline void pack(ByteWriter& out, const TextSettings& settings) {
  out.number<std::int32_t>(settings.min_length);
  pack_flag(out, settings.keep_case);
  pack_flag(out, settings.keep_numbers);
  ByteWriter stop_words;
  for (const std::string& word : settings.stop_words) {
    stop_words.text(word);
  }
  out.text(stop_words.bytes());
  if (settings.splitting == Splitting::release_1_0) {
    return;
  }
  out.text(settings.language);
  out.number(static_cast<std::uint8_t>(settings.splitting));
  for (const bool flag : {settings.keep_markup, settings.stem, settings.phrases, settings.recipe != nullptr}) {
    pack_flag(out, flag);
  }
  if (settings.recipe) {
    pack(out, *settings.recipe);
  }
}

inline void unpack(ByteReader in, TextSettings& settings) {
  settings = {in.number<std::int32_t>(), unpack_flag(in), unpack_flag(in)};
  for (ByteReader stop_words(in.text()); !stop_words.empty();) {
    settings.stop_words.emplace_back(stop_words.text());
  }
  if (in.empty()) {
    settings.splitting = Splitting::release_1_0;
    return;
  }
  settings.language = in.text();
  const unsigned splitting = in.number<std::uint8_t>();
  require(splitting <= static_cast<unsigned>(Splitting::blanks), "the way to split text is ", splitting);
  settings.splitting = static_cast<Splitting>(splitting);
  settings.keep_markup = unpack_flag(in);
  settings.stem = unpack_flag(in);
  settings.phrases = unpack_flag(in);
  if (unpack_flag(in)) {
    settings.recipe = std::make_shared<const TextRecipe>(unpack_recipe(in));
  }
}

}  // namespace kedge::detail
