#include <fmt/core.h>

#include <map>
#include <opencv2/imgproc.hpp>

#include "binding.h"
#include "vantage/io/output_file.h"
#include "vantage/pipeline/analyse.h"
#include "vantage/pipeline/jobs.h"
#include "vantage/results/model_io.h"
#include "vantage/results/text.h"

namespace vantage {

constexpr double kNoValue = std::numeric_limits<double>::quiet_NaN();

/// An element of `Result.views`.
struct ViewRecord {
  int index;
  bool placed;
  bool passed;
  double angle;
  std::array<double, 3> viewpoint;
  int cell;
  int row;
  double confidence;
  double uncertainty;
  double error_score;

  static py::object type() {
    return record_type({{"index", "i"},
                        {"placed", "?"},
                        {"passed", "?"},
                        {"angle", "d"},
                        {"viewpoint", "3d"},
                        {"cell", "i"},
                        {"row", "i"},
                        {"confidence", "d"},
                        {"uncertainty", "d"},
                        {"error_score", "d"}});
  }
};

/// An element of `Result.errors`.
struct ErrorRecord {
  int view;
  int feature;
  bool spurious;
  bool misplaced;
  double x;
  double y;
  double score;

  static py::object type() {
    return record_type({{"view", "i"},
                        {"feature", "i"},
                        {"spurious", "?"},
                        {"misplaced", "?"},
                        {"x", "d"},
                        {"y", "d"},
                        {"score", "d"}});
  }
};

/// An element of `Result.detections`.
struct DetectionRecord {
  int view;
  int feature;
  double x;
  double y;

  static py::object type() { return record_type({{"view", "i"}, {"feature", "i"}, {"x", "d"}, {"y", "d"}}); }
};

/// A Result as Python sees it. Its arrays are made once, so that indexing one in a loop costs nothing.
struct PythonResult {
  std::string verdict;
  py::list reasons;
  std::string space;
  bool closed = false;
  py::list names;
  py::list statuses;
  py::object views;
  py::object features;
  py::object matrix;
  py::object detections;
  py::object errors;
  py::object poses;
  py::object intrinsics;
  py::object distortions;
  py::object points;
  py::object point_colours;
  py::object model;
  py::str text;
};

namespace {

template <typename Sample>
cv::Mat borrowed_pixels(const py::object& array, int channels) {
  const NumpyArray<Sample> samples(array);
  return {static_cast<int>(samples.shape()[0]), static_cast<int>(samples.shape()[1]),
          CV_MAKETYPE(cv::traits::Depth<Sample>::value, channels), samples.data()};
}

/// A copy in OpenCV's channel order, so that it outlives the array and no other thread can change it.
cv::Mat pixels_from(const py::handle& object, int index) {
  py::object array = as_array(object);
  const auto shape = py::getattr(array, "shape", py::tuple()).cast<std::vector<py::ssize_t>>();
  const py::ssize_t channels = shape.size() == 3 ? shape[2] : 1;
  const py::ssize_t size = shape.size() == 2 || shape.size() == 3 ? shape[0] * shape[1] * channels : 0;
  const auto type = size > 0 ? array.attr("dtype").attr("name").cast<std::string>() : "";
  const bool floats = type.starts_with("float");
  if (!(floats || type == "uint8" || type == "uint16") || channels == 2 || channels > 4 ||
      size > std::numeric_limits<int>::max()) {
    throw InputError(fmt::format(
        "image {} is neither a path nor an array of height x width (x 1, 3 or 4) of uint8, uint16 or floats", index));
  }
  // The name stands for this machine's byte order.
  array = as_array(array, py::str(floats ? "float32" : type));
  const auto borrow = floats            ? borrowed_pixels<float>
                      : type == "uint8" ? borrowed_pixels<std::uint8_t>
                                        : borrowed_pixels<std::uint16_t>;
  const cv::Mat borrowed = borrow(array, static_cast<int>(channels));
  if (channels == 1) {
    return borrowed.clone();
  }
  cv::Mat pixels;
  cv::cvtColor(borrowed, pixels, channels == 3 ? cv::COLOR_RGB2BGR : cv::COLOR_RGBA2BGRA);
  return pixels;
}

std::vector<ImageFile> files_from(const py::object& images, const Config& config) {
  if (is_path(images)) {
    const auto source = images.cast<std::filesystem::path>();
    const std::vector<int>& objects = config.capture.objects;
    if (objects.size() > 1) {
      throw InputError("settings: capture.objects may name only one object here");
    }
    return without_lock([&] {
      return pick_views(list_images(source, list_options(config)),
                        objects.empty() ? std::nullopt : std::optional(objects.front()), config.capture.every);
    });
  }
  const auto shape = py::getattr(images, "shape", py::tuple()).cast<std::vector<py::ssize_t>>();
  const bool is_one_picture = shape.size() == 2 || (shape.size() == 3 && shape[2] <= 4);
  std::vector<ImageFile> files;
  for (const py::handle& image : is_one_picture ? py::make_tuple(images) : images) {
    const auto index = static_cast<int>(files.size());
    if (is_path(image)) {
      const auto path = image.cast<std::filesystem::path>();
      files.push_back({.name = path.string(), .path = path});
    } else {
      files.push_back({.name = fmt::format("{}.png", index), .pixels = pixels_from(image, index)});
    }
  }
  if (files.empty() || std::ssize(files) > kMaxImages) {
    throw InputError(fmt::format("there are {} images, and there must be from 1 to {}", files.size(), kMaxImages));
  }
  return files;
}

/// As os.fsdecode does, so that a file's name need not be UTF-8.
py::str decoded(const std::string& text) {
  return py::reinterpret_steal<py::str>(PyUnicode_DecodeFSDefaultAndSize(text.data(), std::ssize(text)));
}

void convert_views(const Result& result, const std::vector<ImageFile>& files, PythonResult& out) {
  std::multimap<std::string, int> indices;
  for (const ImageFile& file : files) {
    indices.emplace(file.name, indices.size());
  }
  std::vector<ViewRecord> records;
  for (const ViewResult& view : result.views) {
    const double known = view.placed() ? 1 : kNoValue;
    const auto [x, y, z] = view.viewpoint;
    records.push_back({indices.extract(indices.lower_bound(view.image)).mapped(),
                       view.placed(),
                       view.passed(),
                       known * view.angle,
                       {known * x, known * y, known * z},
                       view.placed() ? view.cell : -1,
                       view.placed() ? view.row : -1,
                       view.confidence,
                       known * view.uncertainty,
                       view.error_score});
    out.names.append(decoded(view.image));
    out.statuses.append(view.status);
  }
  out.views = array_of(records, ViewRecord::type());
}

void convert_features(const Result& result, PythonResult& out) {
  out.features = half_space_array(result.features);
  const NumpyArray<bool> matrix = filled_array({std::ssize(result.views), std::ssize(result.features)}, false);
  std::vector<DetectionRecord> detections;
  for (int feature = 0; feature < std::ssize(result.features); ++feature) {
    for (const Detection& detection : result.features[feature].detections) {
      matrix.row(detection.view)[feature] = true;
      detections.push_back({detection.view, feature, detection.at.x, detection.at.y});
    }
  }
  out.matrix = matrix.object();
  out.detections = array_of(detections, DetectionRecord::type());
  std::vector<ErrorRecord> errors;
  for (const Inconsistency& error : result.errors) {
    errors.push_back({error.view, error.feature, error.kind == ErrorKind::kSpurious,
                      error.kind == ErrorKind::kMisplaced, error.at.x, error.at.y, error.score});
  }
  out.errors = array_of(errors, ErrorRecord::type());
}

void convert_cameras(const Result& result, PythonResult& out) {
  const Reconstruction& scene = result.scene;
  const py::ssize_t count = std::ssize(result.views);
  const NumpyArray<double> poses = filled_array({count, 3, 4}, kNoValue);
  const NumpyArray<double> intrinsics = filled_array({count, 3, 3}, kNoValue);
  const NumpyArray<double> distortions = filled_array({count}, kNoValue);
  for (const int i : scene.posed()) {
    const ViewResult& view = result.views[i];
    const double focal = scene.lens(i).focal * std::max(view.width, view.height);
    Eigen::Matrix<double, 3, 4, Eigen::RowMajor>::Map(poses.row(i)) << scene.pose(i).rotation,
        scene.pose(i).translation;
    const Eigen::Vector2d centre =
        Eigen::Vector2d(view.width, view.height) / 2 + scene.lens(i).centre * std::max(view.width, view.height);
    Eigen::Matrix<double, 3, 3, Eigen::RowMajor>::Map(intrinsics.row(i)) << focal, 0, centre.x(), 0, focal, centre.y(),
        0, 0, 1;
    *distortions.row(i) = scene.lens(i).radial;
  }
  out.poses = poses.object();
  out.intrinsics = intrinsics.object();
  out.distortions = distortions.object();
  out.points = array_of_rows<double, 3>(scene.points, std::mem_fn(&ScenePoint::position));
  out.point_colours = array_of_rows<std::uint8_t, 3>(scene.points, std::mem_fn(&ScenePoint::colour));
}

PythonResult converted(const Result& result, const std::vector<ImageFile>& files, py::object model) {
  PythonResult out;
  out.verdict = verdict_name(result.verdict);
  for (const Reason& reason : result.reasons) {
    out.reasons.append(py::make_tuple(reason.code, decoded(reason.text)));
  }
  out.space = result.on_sphere ? "sphere" : "circle";
  out.closed = result.closed;
  convert_views(result, files, out);
  convert_features(result, out);
  convert_cameras(result, out);
  out.model = std::move(model);
  out.text = decoded(result_text(result));
  return out;
}

PythonResult run_on_images(const py::object& images, const py::object& settings) {
  const Config config = settings_from(settings);
  const std::vector<ImageFile> files = files_from(images, config);
  if (coil_objects(files).size() > 1) {
    throw InputError("the folder holds several objects; choose one with the setting capture.objects");
  }
  Analysis analysis = without_lock([&] { return analyse_capture(files, config); });
  return converted(analysis.result, files, py::cast(std::move(analysis.model)));
}

PythonResult place_on_images(const ObjectModel& model, const py::object& images, const py::object& settings) {
  const std::vector<ImageFile> files = files_from(images, settings_from(settings));
  return converted(without_lock([&] { return place_images(model, files); }), files,
                   py::cast(&model, py::return_value_policy::reference));
}

void save_object_model(const ObjectModel& model, const std::filesystem::path& path) {
  OutputFile file(path, "object model");
  file.stream() << object_model_bytes(model);
  file.commit();
}

}  // namespace

void bind_photographs(py::module_& module) {
  const py::call_guard<py::gil_scoped_release> unlocked;
  py::class_<ObjectModel>(module, "Model", "What `place` needs to know of an object.")
      .def_static("load", load_object_model, py::arg("path"), unlocked)
      .def("save", save_object_model, py::arg("path"), unlocked);
  py::class_<PythonResult>(module, "Result", "Each array over the views has the placed ones first, in order.")
      .def_readonly("verdict", &PythonResult::verdict)
      .def_readonly("reasons", &PythonResult::reasons)
      .def_readonly("space", &PythonResult::space)
      .def_readonly("closed", &PythonResult::closed)
      .def_readonly("names", &PythonResult::names)
      .def_readonly("statuses", &PythonResult::statuses)
      .def_readonly("views", &PythonResult::views)
      .def_readonly("features", &PythonResult::features)
      .def_readonly("matrix", &PythonResult::matrix)
      .def_readonly("detections", &PythonResult::detections)
      .def_readonly("errors", &PythonResult::errors)
      .def_readonly("poses", &PythonResult::poses)
      .def_readonly("intrinsics", &PythonResult::intrinsics)
      .def_readonly("distortions", &PythonResult::distortions)
      .def_readonly("points", &PythonResult::points)
      .def_readonly("point_colours", &PythonResult::point_colours)
      .def_readonly("model", &PythonResult::model)
      .def("__str__", [](const PythonResult& result) { return result.text; });
  module.def("run", run_on_images, py::arg("images"), py::arg("settings") = py::none(),
             "Recovers the viewpoints of one object's images: a folder, a video, or a list of paths or RGB arrays.");
  module.def("place", place_on_images, py::arg("model"), py::arg("images"), py::arg("settings") = py::none(),
             "Places each image on its own in a model's frame.");
}

}  // namespace vantage
