#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include "arrays.h"
#include "vantage/core/error.h"
#include "vantage/gestures/options.h"
#include "vantage/pipeline/config.h"

namespace vantage {

void bind_photographs(py::module_& module);
void bind_matrices(py::module_& module);
void bind_gestures(py::module_& module);

struct PythonSettings : Config {
  GestureOptions gesture;
};

/// The defaults, overridden by a dict of config keys as `--set` takes them, or by None.
PythonSettings settings_from(const py::object& keys);

/// Whether the object is a str or an os.PathLike.
bool is_path(const py::handle& object);

/// Calls `work`, which must not touch Python's objects, while other Python threads run.
auto without_lock(const auto& work) {
  const py::gil_scoped_release released;
  return work();
}

}  // namespace vantage
