#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "kedge/io/model_header.hpp"
#include "kedge/io/model_sections.hpp"
#include "kedge/io/vocabulary_sections.hpp"
#include "kedge/model/hidden_topics.hpp"

namespace kedge {
namespace detail {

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
    pack_section(sections, "PHI ", *shared_parts_of(whole_of(parent))->phi);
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

template <Real Scalar>
Model<Scalar> model_in(std::string_view body, const ModelHeader& header) {
  header.check(body);
  try {
    return unpack_model<Scalar>(body);
  } catch (const Error& error) {
    fail(header.name, " is corrupted: ", error.what());
  }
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
  const detail::ModelHeader header(detail::read_bytes(source, detail::model_header_size), source.name());
  // A string would be filled twice, on small pages. The room grows with what the stream really holds.
  Eigen::Matrix<char, Eigen::Dynamic, 1> body;
  std::size_t size = 0;
  while (size == detail::to_size(body.size()) && size < header.size) {
    body.conservativeResize(static_cast<Index>(std::min<std::uint64_t>(header.size, 32 * size + 4096)));
    const std::span room = std::span(body.data(), detail::to_size(body.size())).subspan(size);
    detail::advise_huge_pages(room.data(), room.size());
    size += detail::read_into(source, room);
  }
  return detail::model_in<Scalar>({body.data(), size}, header);
}

template <Real Scalar>
Model<Scalar> load_model(std::span<const std::byte> bytes) {
  const std::string_view file(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  const detail::ModelHeader header(file.substr(0, detail::model_header_size), "the buffer");
  return detail::model_in<Scalar>(file.substr(detail::model_header_size, header.size), header);
}

}  // namespace kedge
