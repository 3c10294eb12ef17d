#include <fmt/core.h>

#include <mutex>

#include "binding.h"
#include "vantage/gestures/examples.h"
#include "vantage/gestures/point_roles.h"
#include "vantage/gestures/recognizer.h"
#include "vantage/gestures/training.h"
#include "vantage/io/output_file.h"

namespace vantage {

struct PythonGesture {
  std::optional<std::string> label;
  double probability = 0;
  bool unknown = true;
  PointNames names;
  double assignment_probability = 0;
  std::string status;
};

/// Python's threads may share one, since the interpreter's lock is released while it works.
struct PythonTracker {
  explicit PythonTracker(const GestureRecognizer& model) : recognizer(model), tracker(model) {}

  const GestureRecognizer& recognizer;
  GestureTracker tracker;
  std::mutex in_use;
};

namespace {

/// An array whose last two dimensions are points and axes.
NumpyArray<double> coordinates_from(const py::object& object, std::size_t dimensions, const char* shape) {
  const py::object array = as_array(object, element_type<double>());
  NumpyArray<double> points = array.is_none() ? filled_array({0}, 0.0) : NumpyArray<double>(array);
  const py::ssize_t axes = points.shape().size() == dimensions ? points.shape().back() : 0;
  if (axes != 2 && axes != 3) {
    throw InputError(fmt::format("the points must be an array of {} x 2 or 3", shape));
  }
  if (std::any_of(points.data(), points.data() + points.size(), [](double value) { return std::isinf(value); })) {
    throw InputError("a coordinate is infinite; give NaN for one that is missing");
  }
  return points;
}

Eigen::Matrix3Xd positions_at(const double* values, py::ssize_t points, int axes, int kept_axes) {
  Eigen::Matrix3Xd positions = Eigen::Matrix3Xd::Zero(3, points);
  positions.topRows(kept_axes) = Eigen::MatrixXd::Map(values, axes, points).topRows(kept_axes);
  return positions;
}

PointNames padded(PointNames names, py::ssize_t points) {
  if (std::ssize(names) > points) {
    throw InputError(fmt::format("there are {} names for {} points", names.size(), points));
  }
  names.resize(points);
  return names;
}

PythonGesture answer(const GestureNames& model, const py::object& object, PointNames names, const auto& recognise) {
  const NumpyArray<double> points = coordinates_from(object, 2, "points");
  const auto axes = static_cast<int>(points.shape().back());
  if (axes < model.axes) {
    throw InputError("the points are 2D, but the model was trained on 3D points");
  }
  names = padded(std::move(names), points.shape()[0]);
  const PointRoles roles(model, names);
  const HandPoints hand = roles.hand(positions_at(points.data(), points.shape()[0], axes, model.axes));
  const Recognition found = without_lock([&] { return recognise(hand); });
  for (std::size_t point = 0; point < found.slots.size(); ++point) {
    names[roles.sources()[point]] = slot_name(model, found.slots[point]);
  }
  return {found.label < 0 ? std::nullopt : std::optional(model.labels[found.label]),
          found.probability,
          found.unknown,
          std::move(names),
          found.slots_probability,
          status_name(found.status)};
}

std::vector<std::string> texts_of(const py::object& values, py::ssize_t count, const char* what) {
  std::vector<std::string> texts;
  for (const py::handle& value : values) {
    texts.emplace_back(py::str(value));
  }
  if (std::ssize(texts) != count) {
    throw InputError(fmt::format("there are {} {} for {} hands", texts.size(), what, count));
  }
  return texts;
}

std::unique_ptr<GestureRecognizer> trained_on(GestureExamples examples, const PythonSettings& settings) {
  return std::make_unique<GestureRecognizer>(
      train_gestures(std::move(examples), settings.gesture.training, settings.seed).model);
}

std::unique_ptr<GestureRecognizer> train_on_arrays(const py::object& object, const py::object& labels,
                                                   const PointNames& names, const py::object& subjects,
                                                   const py::object& keys) {
  const PythonSettings settings = settings_from(keys);
  const NumpyArray<double> hands = coordinates_from(object, 3, "hands x points");
  const auto axes = static_cast<int>(hands.shape().back());
  const py::ssize_t count = hands.shape()[0];
  const std::vector<std::string> label_texts = texts_of(labels, count, "labels");
  const auto subject_texts =
      subjects.is_none() ? std::vector<std::string>(count) : texts_of(subjects, count, "subjects");
  const PointNames given = padded(names, hands.shape()[1]);
  GestureNames model = names_to_train(given, settings.gesture.training.wrist);
  model.axes = axes;
  const PointRoles roles(model, given);
  ExampleCollector examples;
  for (py::ssize_t i = 0; i < count; ++i) {
    examples.add(roles.hand(positions_at(hands.row(i), hands.shape()[1], axes, axes)), label_texts[i],
                 subject_texts[i]);
  }
  return without_lock([&] { return trained_on(std::move(examples).finish(model), settings); });
}

std::unique_ptr<GestureRecognizer> train_on_file(const std::filesystem::path& table, const py::object& keys) {
  const PythonSettings settings = settings_from(keys);
  return without_lock(
      [&] { return trained_on(read_gesture_examples(table, settings.gesture.training.wrist), settings); });
}

void save_gesture_model(const GestureRecognizer& recognizer, const std::filesystem::path& path) {
  OutputFile file(path, "gesture model");
  file.stream() << gesture_model_bytes(recognizer.model());
  file.commit();
}

PythonGesture predict_hand(const GestureRecognizer& recognizer, const py::object& points, PointNames names) {
  return answer(recognizer.model().names, points, std::move(names),
                [&](const HandPoints& hand) { return recognizer.recognise(hand); });
}

PythonGesture track_hand(PythonTracker& self, const py::object& points, PointNames names) {
  return answer(self.recognizer.model().names, points, std::move(names), [&](const HandPoints& hand) {
    const std::scoped_lock lock(self.in_use);
    return self.tracker.next(hand);
  });
}

}  // namespace

void bind_gestures(py::module_& module) {
  const py::call_guard<py::gil_scoped_release> unlocked;
  py::class_<PythonGesture>(module, "Gesture", "The answer for one hand. `names` has the name of each given point.")
      .def_readonly("label", &PythonGesture::label)
      .def_readonly("probability", &PythonGesture::probability)
      .def_readonly("unknown", &PythonGesture::unknown)
      .def_readonly("names", &PythonGesture::names)
      .def_readonly("assignment_probability", &PythonGesture::assignment_probability)
      .def_readonly("status", &PythonGesture::status);
  py::class_<GestureRecognizer>(module, "GestureModel", "Names the points and the gesture of a hand.")
      .def_static("train", train_on_arrays, py::arg("hands"), py::arg("labels"), py::arg("names") = PointNames(),
                  py::arg("subjects") = py::none(), py::arg("settings") = py::none(),
                  "Trains on hands x points x axes. `names` names the first points; 21 without names are MediaPipe's.")
      .def_static("train_on_table", train_on_file, py::arg("path"), py::arg("settings") = py::none())
      .def_static(
          "load",
          [](const std::filesystem::path& path) {
            return std::make_unique<GestureRecognizer>(load_gesture_model(path));
          },
          py::arg("path"), unlocked)
      .def("save", save_gesture_model, py::arg("path"), unlocked)
      .def_property_readonly("labels", [](const GestureRecognizer& self) { return self.model().names.labels; })
      .def("predict", predict_hand, py::arg("points"), py::arg("names") = PointNames(),
           "Answers one hand of points x axes. `names` names the first points, and NaN is missing.");
  py::class_<PythonTracker>(module, "GestureTracker", "Answers the frames of one moving hand, each guided by the last.")
      .def(py::init<const GestureRecognizer&>(), py::arg("model"), py::keep_alive<1, 2>())
      .def("predict", track_hand, py::arg("points"), py::arg("names") = PointNames());
}

}  // namespace vantage
