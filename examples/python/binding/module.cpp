// The module kedge._core, which only the package itself uses.

#include <nanobind/eigen/dense.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/function.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include "applying.hpp"
#include "training.hpp"

namespace kedge::python {
namespace {

const nb::call_guard<nb::gil_scoped_release> unlocked;

void bind_documents(nb::module_& module) {
  // Ids are not converted, since a narrower type could not hold them.
  const auto sparse = [&](auto make) {
    module.def("from_sparse", make, nb::arg(), nb::arg().noconvert(), nb::arg().noconvert(), nb::arg(), unlocked);
  };
  nb::class_<Input>(module, "Input").def("described", described, unlocked);
  sparse(from_sparse<std::int32_t>);
  sparse(from_sparse<std::int64_t>);
  module.def("from_dense", from_dense, unlocked);
}

void bind_regularizers(nb::module_& module) {
  using List = Regularizers<>;
  nb::class_<List>(module, "Regularizer")
      .def_static("SmoothPhi", [](double tau) { return list_of(SmoothPhi{tau}); })
      .def_static("SparsePhi", [](double tau) { return list_of(SparsePhi{tau}); })
      .def_static("SmoothTheta", [](double tau) { return list_of(SmoothTheta{tau}); })
      .def_static("SparseTheta", [](double tau) { return list_of(SparseTheta{tau}); })
      .def_static("Decorrelation", [](double tau) { return list_of(Decorrelation{tau}); })
      .def_static("of_function",
                  [](decltype(WholeTerm::function) function) { return list_of(WholeTerm{std::move(function)}); })
      .def("relative", [](const List& inner, double tau) { return list_of(Relative(inner, {tau})); })
      .def("scheduled",
           [](const List& inner, const std::vector<double>& factors) { return list_of(Scheduled(inner, factors)); })
      .def("on_topics",
           [](const List& inner, const std::vector<Index>& topics) { return list_of(OnTopics(inner, topics)); });
}

void bind_model(nb::module_& module) {
  using M = const Model<>&;
  using Path = const std::filesystem::path&;
  nb::class_<ResultColumn>(module, "Column").def_ro("name", &ResultColumn::name).def_ro("cells", &ResultColumn::cells);
  nb::class_<Categorized>(module, "Categorized")
      .def_ro("name", &Categorized::name)
      .def_ro("confidence", &Categorized::confidence);
  nb::class_<Perplexity>(module, "Perplexity")
      .def_ro("value", &Perplexity::value)
      .def_ro("log_likelihood", &Perplexity::log_likelihood);
  nb::class_<EffectOptions>(module, "Comparison").def_static("of", effect_options);
  nb::class_<Model<>>(module, "Model")
      .def_prop_ro("words", &Model<>::words)
      .def_prop_ro("names", names_of)
      .def_prop_ro("passes", [](M model) { return model.report().passes.size(); })
      .def_prop_ro("one_topic", [](M model) { return model.inference().one_topic; })
      .def("phi", [](M model) { return model.phi(); })
      .def("vocabulary", [](M model) { return model.vocabulary().spellings(); })
      .def("with_vocabulary",
           [](M model, Strings words) { return model.with_vocabulary(Vocabulary(std::move(words))); })
      .def("transform", transformed, unlocked)
      .def(
          "perplexity",
          [](M model, const Input& input, int threads) { return perplexity(model, input.corpus, on_threads(threads)); },
          unlocked)
      .def(
          "categorize",
          [](M model, const Input& input, int threads) { return categorize(model, input.corpus, on_threads(threads)); },
          unlocked)
      .def("shown_words", words_to_show, unlocked)
      .def("effects", effects_of, unlocked)
      .def("report", report_of, nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg(), unlocked)
      .def(
          "save", [](M model, Path path) { save_model(path, model); }, unlocked)
      .def_static(
          "load", [](Path path) { return load_model(path); }, unlocked)
      .def("__getstate__", saved)
      .def("__setstate__", restore);
  module.def("train", train, nb::arg(), nb::arg(), nb::arg(), nb::arg("earlier").none(), nb::arg("chooses_size"),
             nb::arg("say").none());
}

/// The stages that take Q either whole or of low rank.
template <class Q>
void bind_stages(nb::module_& module) {
  module.def(
      "fast_anchor_words",
      [](const Q& q, Index topics) {
        std::vector<Index> words;
        std::ranges::transform(fast_anchor_words(q, topics), std::back_inserter(words),
                               [](const Anchor& anchor) { return anchor.words.front(); });
        return words;
      },
      nb::arg("q"), nb::arg("n_components"), "Return the column of each topic's anchor word.", unlocked);
  module.def(
      "recover_l2",
      [](const Q& q, const std::vector<Index>& anchors) {
        return Matrix<>(recover_l2(q, {anchors.begin(), anchors.end()}).phi.transpose());
      },
      nb::arg("q"), nb::arg("anchors"), "Return the topics of these anchors, topics x words, by least squares.",
      unlocked);
}

void bind_anchors(nb::module_& module) {
  using Q = Cooccurrence<>;
  const nb::class_<Q> whole(module, "Cooccurrence");
  const nb::class_<LowRankCooccurrence<>> low_rank(module, "LowRankCooccurrence");
  // Q gets its own counts, as it outlives the call.
  module.def(
      "cooccurrence",
      [](const Input& input, int threads) { return Q(input.corpus.to_sparse(), {.execution = on_threads(threads)}); },
      unlocked);
  module.def(
      "project", [](const Q& q, Index rank) { return project(q, rank); }, nb::arg("q"), nb::arg("rank"),
      "Remove noise from Q by keeping its leading eigenvectors.", unlocked);
  module.def(
      "rectify", [](const Q& q, Index rank) { return rectify(q, rank); }, nb::arg("q"), nb::arg("rank"),
      "Bring Q near a non-negative matrix of this rank.", unlocked);
  bind_stages<Q>(module);
  bind_stages<LowRankCooccurrence<>>(module);
  module.def(
      "recover_kl",
      [](const Q& q, const std::vector<Index>& anchors) {
        return Matrix<>(recover_kl(q, {anchors.begin(), anchors.end()}).phi.transpose());
      },
      nb::arg("q"), nb::arg("anchors"), "Return the topics of these anchors, topics x words, by KL divergence.",
      unlocked);
}

void raise_value_error(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    PyErr_SetString(PyExc_ValueError, rename_fields(error.what(), python_names).c_str());
  }
}

void end_idle_threads() {
#ifdef _OPENMP
  omp_pause_resource_all(omp_pause_soft);
#endif
}

}  // namespace

NB_MODULE(_core, module) {
  nb::register_exception_translator(raise_value_error);
  bind_documents(module);
  bind_regularizers(module);
  bind_model(module);
  bind_anchors(module);
  module.def("end_idle_threads", end_idle_threads);
}

}  // namespace kedge::python
