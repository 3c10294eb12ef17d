#include <fmt/core.h>

#include "binding.h"
#include "vantage/results/matrix/matrix_files.h"
#include "vantage/visibility/exact.h"
#include "vantage/visibility/fit.h"

namespace vantage {

struct PythonFit {
  py::object viewpoints;
  py::object features;
  py::object cells;
  py::object matrix;
  std::int64_t hamming = 0;
};

struct PythonCheck {
  bool realisable = false;
  py::object witness = py::none();
  std::vector<int> conflict_views{};
  std::vector<int> conflict_features{};
};

namespace {

SignMatrix signs_from(const py::object& object) {
  const py::object array = as_array(object);
  const auto shape = py::getattr(array, "shape", py::tuple()).cast<std::vector<py::ssize_t>>();
  if (shape.size() != 2 || shape[0] * shape[1] == 0 || shape[0] * shape[1] > kMostMatrixEntries) {
    throw InputError(
        fmt::format("the matrix must be an array of views x features, with from 1 to {} entries", kMostMatrixEntries));
  }
  const auto equal = [&](int sign) { return numpy_function("equal")(array, sign); };
  if (std::string_view("biuf").find(array.attr("dtype").attr("kind").cast<char>()) == std::string_view::npos ||
      !(equal(1) | equal(0) | equal(-1)).attr("all")().cast<bool>()) {
    throw InputError("an entry of the matrix is not a sign; give 1 or True for seen, and -1, 0 or False for not");
  }
  const NumpyArray<std::uint8_t> bytes(
      as_array(numpy_function("packbits")(equal(1), 1, py::arg("bitorder") = "little")));
  const auto views = static_cast<int>(shape[0]);
  const auto features = static_cast<int>(shape[1]);
  std::vector<std::uint64_t> rows(views * words_for(features));
  for (int view = 0; view < views; ++view) {
    std::memcpy(&rows[view * words_for(features)], bytes.row(view), bytes.shape()[1]);
  }
  return {views, features, std::move(rows)};
}

PythonFit converted(const VisibilityModel& model, std::int64_t hamming) {
  const SignMatrix visible = without_lock([&] { return predict(model); });
  const NumpyArray<bool> matrix = filled_array({visible.views(), visible.features()}, false);
  for (int view = 0; view < visible.views(); ++view) {
    for_each_bit(visible.row(view), [row = matrix.row(view)](int feature) { row[feature] = true; });
  }
  return {array_of_rows<double, 3>(model.viewpoints, std::identity()), half_space_array(model.features),
          array_of(row_classes(visible), element_type<int>()), matrix.object(), hamming};
}

PythonFit fit_array(const py::object& matrix, const std::string& space, const py::object& settings) {
  if (space != "circle" && space != "sphere") {
    throw InputError(fmt::format("space must be 'circle' or 'sphere', not '{}'", space));
  }
  const SignMatrix signs = signs_from(matrix);
  const FitOptions options = seeded_fit(settings_from(settings));
  const Fit fit =
      without_lock([&] { return fit_model(signs, space == "circle" ? Space::kCircle : Space::kSphere, options); });
  return converted(fit.model, fit.hamming);
}

PythonCheck check_array(const py::object& matrix, bool central) {
  const SignMatrix signs = signs_from(matrix);
  const Arrangement kind = central ? Arrangement::kCentral : Arrangement::kGeneral;
  if (const auto model = without_lock([&] { return realise_on_circle(signs, kind); })) {
    return {true, py::cast(converted(*model, 0))};
  }
  const Conflict conflict = without_lock([&] { return minimal_conflict(signs, kind); });
  return {false, py::none(), conflict.views, conflict.features};
}

}  // namespace

void bind_matrices(py::module_& module) {
  py::class_<PythonFit>(module, "Fit", "A feature (x, y, z, threshold) is visible from v if v . (x, y, z) > threshold.")
      .def_readonly("viewpoints", &PythonFit::viewpoints)
      .def_readonly("features", &PythonFit::features)
      .def_readonly("cells", &PythonFit::cells)
      .def_readonly("matrix", &PythonFit::matrix)
      .def_readonly("hamming", &PythonFit::hamming);
  py::class_<PythonCheck>(module, "Check", "A model that realises the matrix, or else a minimal part that none can.")
      .def_readonly("realisable", &PythonCheck::realisable)
      .def_readonly("witness", &PythonCheck::witness)
      .def_readonly("conflict_views", &PythonCheck::conflict_views)
      .def_readonly("conflict_features", &PythonCheck::conflict_features)
      .def("__bool__", [](const PythonCheck& check) { return check.realisable; });
  module.def("fit", fit_array, py::arg("matrix"), py::arg("space") = "circle", py::arg("settings") = py::none(),
             "Fits a visibility model to a noisy sign matrix of views x features.");
  module.def("check", check_array, py::arg("matrix"), py::arg("central") = false,
             "Decides exactly whether arcs on a circle, or half-circles if `central`, realise a sign matrix.");
}

}  // namespace vantage
