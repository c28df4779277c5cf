#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "kedge/io/model_sections.hpp"
#include "kedge/io/vocabulary_sections.hpp"
#include "kedge/model/hidden_topics.hpp"

namespace kedge {
namespace detail {

inline constexpr std::uint32_t model_version = 3;

inline constexpr std::size_t model_header_size = model_magic.size() + sizeof(model_version) + 3 * sizeof(std::uint64_t);

template <class Part>
void pack_section(ByteWriter& out, std::string_view tag, const Part& part) {
  // NOLINTNEXTLINE(misc-const-correctness): the call below writes to it
  ByteWriter payload;
  payload(part);
  out.raw(tag);
  out.text(payload.bytes());
}

/// The length of the section tells the number of its items.
template <class Items>
void pack_list_section(ByteWriter& out, std::string_view tag, const Items& items) {
  ByteWriter payload;
  payload.rest(items);
  out.raw(tag);
  out.text(payload.bytes());
}

/// The header of a body that is these parts, one after another.
inline std::string model_header(std::initializer_list<std::string_view> body, std::uint32_t version = model_version) {
  std::uint64_t size = 0;
  std::uint64_t sum = checksum({});
  for (const std::string_view part : body) {
    size += part.size();
    sum = checksum(part, sum);
  }
  ByteWriter header;
  header.raw(model_magic);
  header.number(version);
  header.number(size);
  header.number(sum);
  header.number(checksum(header.bytes()));
  return std::string(header.bytes());
}

/// The sections of a model file, once its header and checksum have been checked.
inline std::string read_model_body(const Source& source) {
  const std::string name = source.name();
  const std::string header = read_bytes(source, model_header_size);
  require(!header.empty(), name, " is empty");
  require(model_magic.starts_with(header.substr(0, model_magic.size())), name, " is not a kedge model file");
  require(header.size() == model_header_size, name, " is truncated: it ends within its header");
  constexpr std::size_t sealed = model_header_size - sizeof(std::uint64_t);
  require(
      checksum(header.substr(0, sealed)) == ByteReader(std::string_view(header).substr(sealed)).number<std::uint64_t>(),
      name, " is corrupted: its header does not match its checksum");
  ByteReader in(header);
  in.raw(model_magic.size());
  const auto version = in.number<std::uint32_t>();
  require(version <= model_version, name, " was saved by a newer kedge: it has format version ", version,
          ", and this one reads up to ", model_version);
  const auto size = in.number<std::uint64_t>();
  std::string body = read_bytes(source, size);
  require(body.size() == size, name, " is truncated: it has ", body.size(), " of ", size, " bytes after its header");
  require(checksum(body) == in.number<std::uint64_t>(), name, " is corrupted: its contents do not match its checksum");
  return body;
}

template <Real Scalar>
// NOLINTNEXTLINE(misc-no-recursion): once for each level
void pack_all_but_phi(ByteWriter& body, const Model<Scalar>& shown) {
  const Model<Scalar> model = whole_of(shown);
  const Vocabulary vocabulary = model.vocabulary();
  pack_list_section(body, "VOCA", vocabulary.spellings());
  const auto modality_of = modality_ids_of(vocabulary).of_word;
  pack_section(
      body, "MODA",
      ModalityTable{vocabulary.modalities(), {modality_of.begin(), modality_of.end()}, vocabulary.main_modality()});
  if (const auto input_words = vocabulary.input_words()) {
    const auto ids = input_ids_of(vocabulary);
    pack_section(body, "IDS ", InputIdTable{{ids.begin(), ids.end()}, *input_words});
  }
  pack_list_section(body, "TOPI", model.topic_info());
  if (const auto settings = vocabulary.text_settings()) {
    pack_section(body, "TEXT", *settings);
  }
  if (const auto choice = choice_of(vocabulary)) {
    pack_section(body, "FILT", *choice);
  }
  if (const WaitingList waiting = waiting_of(vocabulary); waiting.documents > 0) {
    pack_section(body, "WAIT", waiting);
  }
  pack_section(body, "INFE", model.inference());
  if (!model.inference().covariates.empty()) {
    pack_section(body, "COVA", model.inference().covariates);
  }
  pack_section(body, "FIT ", model.report());
  if (const std::optional<Coding>& coding = model.inference().coding) {
    CategorySection section{*coding, {}, {}, model.report().label_column, model.report().validation};
    std::ranges::transform(model.topic_info(), std::back_inserter(section.seeds), &TopicInfo::seeds);
    std::ranges::transform(model.topic_info(), std::back_inserter(section.aliases), &TopicInfo::aliases);
    pack_section(body, "CATE", section);
  }
  if (!seen_by(model).empty()) {
    pack_section(body, "SEEN", seen_by(model));
  }
  for (const PassReport& pass : model.report().passes) {
    pack_section(body, "PASS", pass);
  }
  if (shown.hidden_topics() > 0) {
    pack_section(body, "HIDE", std::vector{static_cast<std::uint64_t>(shown.hidden_topics())});
  }
  if (shown.levels() > 1) {
    const Model<Scalar> parent = shown.level(shown.levels() - 2);
    ByteWriter sections;
    pack_section(sections, "PHI ", shared_parts_of(whole_of(parent))->phi);
    pack_all_but_phi(sections, parent);
    body.raw("PARE");
    body.text(sections.bytes());
    pack_section(body, "PSI ", shown.psi());
  }
}

/// Version 2 has only the filter that applied. A limit that no default would have given was asked for.
inline Vocabulary with_limits_asked(const Vocabulary& vocabulary) {
  const TextRecipe* old = recipe_of(vocabulary);
  const std::optional<WordFilter> filter = vocabulary.word_filter();
  if (old == nullptr || old->keeps_acronyms || !filter) {
    return vocabulary;
  }
  const WordFilter usual = default_word_filter(old->summary.documents);
  const auto unless = [](auto limit, auto usual_limit) {
    return limit == usual_limit ? std::nullopt : std::optional(limit);
  };
  TextRecipe recipe = *old;
  recipe.min_documents = unless(filter->min_documents, usual.min_documents);
  recipe.max_share = unless(filter->max_share, usual.max_share);
  recipe.max_words = unless(filter->max_words, usual.max_words);
  return with_recipe(vocabulary, std::move(recipe));
}

inline void unpack_categories(ByteReader& payload, Inference& inference, FitReport& report,
                              std::vector<TopicInfo>& topics) {
  CategorySection section;
  payload(section);
  require(section.seeds.size() == topics.size() && section.aliases.size() == topics.size(),
          "it does not describe each of its ", topics.size(), " categories");
  inference.coding = section.coding;
  report.label_column = section.label_column;
  report.validation = section.validation;
  for (std::size_t c = 0; c < topics.size(); ++c) {
    topics[c].seeds = std::move(section.seeds[c]);
    topics[c].aliases = std::move(section.aliases[c]);
  }
}

/// `depth` counts this level and those below it.
template <Real Scalar>
// NOLINTNEXTLINE(misc-no-recursion): once for each level
Model<Scalar> unpack_model(std::string_view body, Index depth = 1) {
  require(depth <= most_levels, "it has more than ", most_levels, " levels");
  Lineage<Scalar> lineage;
  Matrix<Scalar> phi;
  std::vector<std::string> words;
  std::optional<TextSettings> text_settings;
  std::optional<WordChoice> choice;
  Inference inference;
  FitReport report;
  ModalityTable modalities;
  std::optional<InputIdTable> input;
  SeenCounts<Scalar> seen;
  std::vector<TopicInfo> topics;
  std::vector<std::uint64_t> hidden;
  WaitingList waiting;
  for (ByteReader in(body); !in.empty();) {
    const std::string_view tag = in.raw(4);
    const std::string_view bytes = in.text();
    ByteReader payload(bytes);
    if (tag == "PHI ") {
      payload(phi);
    } else if (tag == "VOCA") {
      payload.rest(words);
    } else if (tag == "MODA") {
      payload(modalities);
    } else if (tag == "IDS ") {
      payload(input.emplace());
    } else if (tag == "TOPI") {
      payload.rest(topics);
    } else if (tag == "TEXT") {
      payload(text_settings.emplace());
    } else if (tag == "FILT") {
      payload(choice.emplace());
    } else if (tag == "INFE") {
      payload(inference);
    } else if (tag == "COVA") {
      payload(inference.covariates);
    } else if (tag == "FIT ") {
      payload(report);
    } else if (tag == "CATE") {
      unpack_categories(payload, inference, report, topics);
    } else if (tag == "SEEN") {
      payload(seen);
    } else if (tag == "PASS") {
      payload(report.passes.emplace_back());
    } else if (tag == "HIDE") {
      payload(hidden);
    } else if (tag == "WAIT") {
      payload(waiting);
    } else if (tag == "PARE") {
      lineage.parent = shared_parts_of(unpack_model<Scalar>(bytes, depth + 1));
    } else if (tag == "PSI ") {
      payload(lineage.psi);
    }
  }
  const std::vector<std::string> modality_of = modalities.name_of_each(words.size());
  Vocabulary vocabulary =
      Vocabulary(std::move(words), modality_of, std::move(text_settings)).with_main_modality(modalities.main);
  vocabulary = with_limits_asked(with_choice(vocabulary, std::move(choice)));
  if (input) {
    vocabulary = vocabulary.with_input_ids({input->ids.begin(), input->ids.end()}, input->words);
  }
  ModelParts<Scalar> parts =
      hiding<Scalar>({std::move(phi), with_waiting(vocabulary, std::move(waiting)), std::move(inference),
                      std::move(report), std::move(topics), std::move(seen)},
                     hidden.empty() ? 0 : static_cast<Index>(hidden.front()));
  parts.lineage = std::move(lineage);
  return Model<Scalar>(std::move(parts));
}

}  // namespace detail

template <Real Scalar>
void save_model(const Sink& sink, const Model<Scalar>& model) {
  const Model<Scalar> whole = whole_of(model);
  // Phi's entries are most of the file, so they are written from where they are.
  detail::ByteWriter shape;
  const std::string_view entries = detail::pack_shape(shape, whole.phi());
  detail::ByteWriter head;
  head.raw("PHI ");
  head.number<std::uint64_t>(shape.bytes().size() + entries.size());
  head.raw(shape.bytes());

  detail::ByteWriter body;
  detail::pack_all_but_phi(body, model);
  sink.write([&](std::ostream& out) {
    out << detail::model_header({head.bytes(), entries, body.bytes()}) << head.bytes() << entries << body.bytes();
  });
}

template <Real Scalar>
Model<Scalar> load_model(const Source& source) {
  const std::string body = detail::read_model_body(source);
  try {
    return detail::unpack_model<Scalar>(body);
  } catch (const Error& error) {
    detail::fail(source.name(), " is corrupted: ", error.what());
  }
}

}  // namespace kedge
