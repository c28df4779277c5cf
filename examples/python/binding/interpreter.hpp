#pragma once

// Living inside Python: its lock, its signals, and its names for the library's options.

#include <nanobind/nanobind.h>

#include <array>
#include <chrono>
#include <string>
#include <vector>

#include "kedge/kedge.hpp"

namespace kedge::python {

namespace nb = nanobind;

inline constexpr auto python_names = std::to_array<FieldName>({
    {"topics", "n_components"},
    {"passes", "max_iter"},
    {"threads", "n_jobs"},
    {"SmoothTheta.tau", "doc_topic_prior or SmoothTheta.tau"},
    {"SmoothPhi.tau", "topic_word_prior or SmoothPhi.tau"},
    {"guides", "seeds"},
    {"categories", "categories"},
    {"categories_from", "labels"},
    {"one_topic", "one_topic=True"},
    {"dealt_batches", "dealt_batches"},
    {"shortlist", "shortlist"},
    {"seen_tokens", "seen_tokens"},
    {"update()", "partial_fit"},
    {"choose_topics()", "n_components=\"auto\""},
    {"by", "by"},
    {"trend", "trend"},
    {"bins", "bins"},
    {"within", "within"},
    {"versus", "versus"},
    {"adjust", "adjust"},
});

using Notes = std::vector<std::string>;

inline Notes in_python(Notes notes) {
  for (std::string& note : notes) {
    note = rename_fields(note, python_names);
  }
  return notes;
}

/// Throws at Ctrl-C. It seldom takes the lock, for which it may have to wait.
inline void heed_signals() {
  thread_local std::chrono::steady_clock::time_point next;
  if (const auto now = std::chrono::steady_clock::now(); now >= next && PyGILState_GetThisThreadState() != nullptr) {
    next = now + std::chrono::milliseconds(100);
    const nb::gil_scoped_acquire lock;
    if (PyErr_CheckSignals() != 0) {
      throw nb::python_error();
    }
  }
}

inline Execution on_threads(int threads) { return {.threads = threads, .poll = heed_signals}; }

/// Sets a field from a parameter. None leaves the library's default.
template <class Field>
void take(const nb::dict& parameters, const char* name, Field& field, const char* advice = "") {
  if (const nb::object value = parameters.get(name, nb::none()); !value.is_none() && !nb::try_cast(value, field)) {
    throw Error(std::string(name) + " cannot be " + nb::repr(value).c_str() + advice);
  }
}

}  // namespace kedge::python
