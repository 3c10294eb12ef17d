#include "vantage/results/model_io.h"

#include "model_migration.h"
#include "vantage/core/angles.h"
#include "vantage/core/sequences.h"
#include "vantage/detection/keypoints.h"
#include "vantage/io/model_file.h"
#include "vantage/results/scene_io.h"

namespace vantage {
namespace {

constexpr const char* kObjectKind = "object";
constexpr int kObjectVersion = 3;
constexpr int kLongestSavedSide = 1 << 16;
/// No saved number is larger, so sums of their squares stay finite.
constexpr double kLargestSaved = 1e6;

/// Walks the model's fields once for both directions, so that saving and loading cannot disagree.
template <typename Archive, typename Model>
void visit_settings(Archive& archive, Model& model) {
  archive.number("working_size", model.feature_options.working_size, 32, 2048);
  archive.number("max_keypoints", model.feature_options.max_keypoints, 1, kMaxKeypoints);
  archive.number("contrast_threshold", model.feature_options.contrast_threshold, 0, 1);
  archive.number("edge_threshold", model.feature_options.edge_threshold, 1, 1000);
  archive.number("stage.aspect", model.framing.aspect, 1e-6, kLargestSaved);
  archive.number("stage.x", model.framing.region.x, 0, 0.999);
  archive.number("stage.y", model.framing.region.y, 0, 0.999);
  archive.number("stage.width", model.framing.region.width, 0.001, 1);
  archive.number("stage.height", model.framing.region.height, 0.001, 1);
  archive.picture("stage.background", model.framing.background);
  archive.number("steady", model.steps.camera_motion.fixed, 0, 1);
  archive.number("chance", model.steps.chance, 1e-4, 1);
  archive.number("reach", model.steps.reach, 1e-4, 10);
  archive.number("turn", model.steps.turn, 1e-6, 10);
  archive.number("motion_weight", model.steps.weights.motion_weight, -100, 100);
  archive.number("curl_weight", model.steps.weights.curl_weight, -100, 100);
  archive.number("outline_weight", model.steps.weights.outline_weight, -100, 100);
  archive.number("colour_weight", model.steps.weights.colour_weight, -100, 100);
  archive.number("closed", model.closed, 0, 1);
  archive.number("reliable", model.reliable, 0, 1);
}

template <typename Archive, typename Pixels>
void visit_resolution(Archive& archive, Pixels& resolution) {
  archive.number("resolution.side", resolution.side, 1, 4096);
  archive.number("resolution.keypoints", resolution.keypoints, 1, kMaxKeypoints);
  archive.number("resolution.contrast", resolution.contrast, 0, 10);
}

std::string view_key(int index) { return "view" + std::to_string(index) + "."; }

class ModelWriter {
 public:
  template <typename Number>
  void number(const std::string& key, Number value, double /*least*/, double /*most*/) {
    file.set_number(key, static_cast<double>(value));
  }

  void picture(const std::string& key, const cv::Mat& grey) {
    file.set_number(key + ".width", grey.cols);
    file.set_array(key, grey.ptr<std::uint8_t>(), grey.total());
  }

  void descriptors(const std::string& key, const Descriptors& descriptors) {
    std::vector<std::uint8_t> bytes;
    for (int i = 0; i < descriptors.size(); ++i) {
      const Descriptor descriptor = descriptors[i];
      bytes.insert(bytes.end(), descriptor.begin(), descriptor.end());
    }
    file.set_array(key, bytes);
  }

  void keypoints(const std::string& key, const ImageFeatures& image) {
    std::vector<float> poses;
    for (const Keypoint& keypoint : image.keypoints) {
      poses.insert(poses.end(), {keypoint.at.real(), keypoint.at.imag(), keypoint.direction.real(),
                                 keypoint.direction.imag(), keypoint.log_size});
    }
    file.set_array(key + "keypoints", poses);
    descriptors(key + "descriptors", image.descriptors);
  }

  void view(const std::string& key, const ObjectModel& model, int index) {
    const ImageFeatures& image = model.images[index];
    keypoints(key, image);
    file.set_array(key + "window", std::array{image.window.centre.real(), image.window.centre.imag(),
                                              image.window.size.real(), image.window.size.imag(), image.pixel});
    file.set_array(key + "edges", image.edges);
    file.set_array(key + "colours", image.colours);
    file.set_array(key + "viewpoint", model.visibility.viewpoints[index]);
    file.set_array(key + "fingerprint", &model.views[index].fingerprint, 1);
    picture(key + "grey", model.views[index].grey);
    file.set_text(key + "image", model.views[index].image);
    picture(key + "tints", model.views[index].colours.reshape(1));
    file.set_array(key + "features", model.words.detected[index]);
    const PoseEvidence& evidence = model.scene.evidence[index];
    file.set_number(key + "fitted", evidence.fitted ? 1 : 0);
    file.set_number(key + "confidence", evidence.confidence);
    file.set_array(key + "covariance", evidence.covariance);
    file.set_number(key + "row", model.rows[index]);
  }

  ModelFile file{kObjectKind, kObjectVersion};
};

class ModelReader {
 public:
  explicit ModelReader(const std::filesystem::path& path) : file(ModelFile::load(path, kObjectKind, kObjectVersion)) {}

  void require(bool condition, const std::string& key) const {
    if (!condition) {
      throw file.damaged(key + " is out of range");
    }
  }

  template <typename Number>
  void number(const std::string& key, Number& value, double least, double most) const {
    const double saved = file.number(key);
    require(saved >= least && saved <= most, key);
    value = static_cast<Number>(saved);
  }

  template <typename Number>
  [[nodiscard]] Eigen::Matrix<Number, Eigen::Dynamic, 1> numbers(const std::string& key, size_t count,
                                                                 double largest) const {
    const auto values = file.array<Number>(key, count);
    require(std::ranges::all_of(values, [&](Number value) { return std::abs(value) <= largest; }), key);
    return Eigen::Matrix<Number, Eigen::Dynamic, 1>::Map(values.data(), std::ssize(values));
  }

  void picture(const std::string& key, cv::Mat& grey) const {
    const int width = file.integer(key + ".width", 0, kLongestSavedSide);
    const auto bytes = file.array<std::uint8_t>(key);
    require(width == 0 || (!bytes.empty() && bytes.size() % width == 0), key);
    grey = width == 0 ? cv::Mat() : cv::Mat(bytes, true).reshape(1, static_cast<int>(bytes.size()) / width);
  }

  [[nodiscard]] Descriptors descriptors(const std::string& key) const {
    const auto bytes = file.array<std::uint8_t>(key);
    require(bytes.size() % kDescriptorLength == 0 && bytes.size() / kDescriptorLength <= kMaxKeypoints, key);
    Descriptors all;
    for (auto first = bytes.begin(); first != bytes.end(); first += kDescriptorLength) {
      Descriptor descriptor;
      std::copy_n(first, kDescriptorLength, descriptor.begin());
      all.push_back(descriptor);
    }
    return all;
  }

  [[nodiscard]] ImageFeatures keypoints(const std::string& key) const {
    ImageFeatures image;
    image.descriptors = descriptors(key + "descriptors");
    const Eigen::VectorXf poses = numbers<float>(key + "keypoints", 5 * static_cast<size_t>(image.size()), 12);
    for (const float* pose = poses.data(); pose != poses.data() + poses.size(); pose += 5) {
      image.keypoints.push_back({{pose[0], pose[1]}, {pose[2], pose[3]}, pose[4]});
    }
    return image;
  }

  /// `keypoints` go by view. A turntable's points were saved without theirs before format 3.
  [[nodiscard]] Reconstruction scene(int views, std::span<const ImageFeatures> keypoints) const {
    Reconstruction saved = load_scene(file, views);
    for (const ScenePoint& point : saved.points) {
      for (const Measurement& seen : point.measurements) {
        require(keypoints.empty() || seen.keypoint < keypoints[seen.view].size(), "scene.track_keypoints");
      }
    }
    return saved;
  }

  void cameras(ObjectModel& model) const {
    model.scene = scene(model.size(), model.images);
    require(std::ssize(model.scene.posed()) == model.size(), "scene.lens_of");
    number("held_roll", model.held_roll, -4, 4);
    if (file.has("resolution.side")) {
      visit_resolution(*this, model.resolution.emplace());
    }
    for (int view = 0; view < model.size(); ++view) {
      const std::string key = view_key(view);
      const Eigen::VectorXf window = numbers<float>(key + "window", 5, 2);
      require(window.tail<3>().minCoeff() > 1e-6F, key + "window");
      model.images[view].window = {{window[0], window[1]}, {window[2], window[3]}};
      model.images[view].pixel = window[4];
      PoseEvidence& evidence = model.scene.evidence.emplace_back();
      number(key + "fitted", evidence.fitted, 0, 1);
      number(key + "confidence", evidence.confidence, 0, 1);
      evidence.covariance = numbers<double>(key + "covariance", 9, kLargestSaved).reshaped(3, 3);
      require(evidence.covariance.trace() >= 0, key + "covariance");
    }
  }

  [[nodiscard]] EarlierCameras earlier_cameras(const ObjectModel& model) const {
    EarlierCameras earlier;
    const bool measured = file.has("scene.poses") && file.number("scene.from_turntable") == 0;
    for (int view = 0; view < model.size(); ++view) {
      const std::string key = view_key(view);
      EarlierView& saved = earlier.views.emplace_back();
      number(key + "confidence", saved.confidence, 0, 1);
      if (file.has(key + "uncertainty")) {
        number(key + "uncertainty", saved.uncertainty, 0, 4);
      }
      if (model.visibility.space == Space::kSphere) {
        number(key + "roll", saved.roll, -4, 4);
      }
      if (measured) {
        earlier.keypoints.push_back(keypoints(key + "scene."));
        require(earlier.keypoints.back().size() + model.images[view].size() < INT16_MAX, key + "scene.descriptors");
      }
    }
    if (file.has("scene.poses")) {
      earlier.scene = scene(model.size(), earlier.keypoints);
    }
    return earlier;
  }

  /// Format 1 has no names, and only the colour thumbnails of placement, which for close-ups are grey.
  void inspection_fields(const std::string& key, ObjectModel& model) const {
    ModelView& saved = model.views.back();
    if (file.has(key + "image")) {
      saved.image = file.text(key + "image");
      picture(key + "tints", saved.colours);
      require(saved.colours.cols % 3 == 0, key + "tints");
      saved.colours = saved.colours.empty() ? cv::Mat() : saved.colours.reshape(3);
    } else if (!file.has("stage.object_colours")) {
      cv::Mat(kGridCells, kGridCells, CV_32FC3, model.images.back().colours.data())
          .convertTo(saved.colours, CV_8U, 255);
    }
  }

  void view(const std::string& key, ObjectModel& model) const {
    ImageFeatures& image = model.images.emplace_back(keypoints(key));
    const auto count = static_cast<size_t>(image.size());
    require(count > 0, key + "descriptors");
    image.edges = numbers<float>(key + "edges", kEdgeValues, 2);
    image.colours = numbers<float>(key + "colours", kColourValues, 2);
    model.visibility.viewpoints.emplace_back(numbers<double>(key + "viewpoint", 3, 1.001));
    ModelView& saved = model.views.emplace_back();
    saved.fingerprint = file.array<std::uint64_t>(key + "fingerprint", 1).front();
    picture(key + "grey", saved.grey);
    require(!saved.grey.empty(), key + "grey");
    image.detail = fine_detail(saved.grey);
    inspection_fields(key, model);
    const KeypointFeatures& features = model.words.detected.emplace_back(file.array<int>(key + "features", count));
    require(
        std::ranges::all_of(
            features, [&](int feature) { return feature >= -1 && feature < std::ssize(model.visibility.features); }),
        key + "features");
    model.rows.push_back(file.has(key + "row") ? file.integer(key + "row", 0, kMostSavedViews) : 0);
  }

  ModelFile file;
};

}  // namespace

std::string object_model_bytes(const ObjectModel& model) {
  ModelWriter writer;
  visit_settings(writer, model);
  writer.file.set_number("on_its_side", model.steps.camera_motion.drift.imag());
  writer.file.set_number("detail_weight", model.steps.weights.detail_weight);
  writer.file.set_number("upright", model.feature_options.upright ? 1 : 0);
  writer.file.set_number("white.sixteen_bits", model.white.sixteen_bits);
  writer.file.set_number("white.floats", model.white.floats);
  writer.file.set_number("on_sphere", model.visibility.space == Space::kSphere ? 1 : 0);
  if (!model.framing.object_colours.empty()) {
    writer.picture("stage.object_colours", model.framing.object_colours);
  }
  writer.file.set_number("held_roll", model.held_roll);
  if (model.resolution) {
    visit_resolution(writer, *model.resolution);
  }
  // The words of tracks follow from the views.
  writer.descriptors("words",
                     model.words.vocabulary.words_are_points() ? Descriptors() : model.words.vocabulary.descriptors());
  std::vector<double> features;
  for (const HalfSpace& feature : model.visibility.features) {
    features.insert(features.end(), {feature.normal.x(), feature.normal.y(), feature.normal.z(), feature.threshold});
  }
  writer.file.set_array("features", features);
  const int saved = std::min(model.size(), kMostSavedViews);
  writer.file.set_number("views", saved);
  std::vector<int> views(saved);
  for (int k = 0; k < saved; ++k) {
    views[k] = k * (model.size() - 1) / std::max(1, saved - 1);
    writer.view(view_key(k), model, views[k]);
  }
  save_scene(writer.file, select_views(model.scene, views));
  return writer.file.bytes();
}

ObjectModel load_object_model(const std::filesystem::path& file) {
  const ModelReader reader(file);
  ObjectModel model;
  visit_settings(reader, model);
  model.steps.camera_motion.drift = reader.file.integer("on_its_side", 0, 1) == 1 ? Point(0, 1) : Point(1, 0);
  model.visibility.space = reader.file.integer("on_sphere", 0, 1) == 1 ? Space::kSphere : Space::kCircle;
  if (reader.file.has("stage.object_colours")) {
    reader.picture("stage.object_colours", model.framing.object_colours);
    reader.require(model.framing.object_colours.total() == kColourBins, "stage.object_colours");
  }
  if (reader.file.has("white.floats")) {
    reader.number("white.sixteen_bits", model.white.sixteen_bits, 0, kLargestSaved);
    reader.number("white.floats", model.white.floats, 0, kLargestSaved);
  }
  if (reader.file.has("detail_weight")) {
    reader.number("detail_weight", model.steps.weights.detail_weight, 0, 100);
    reader.number("upright", model.feature_options.upright, 0, 1);
  }
  const size_t count = reader.file.array<double>("features").size() / 4;
  const Eigen::VectorXd features = reader.numbers<double>("features", 4 * count, kLargestSaved);
  for (Eigen::Index at = 0; at < features.size(); at += 4) {
    model.visibility.features.push_back({features.segment<3>(at), features[at + 3]});
  }
  Descriptors centres = reader.descriptors("words");
  reader.require(centres.size() == 0 || centres.size() == static_cast<int>(count), "words");
  for (int k = 0, views = reader.file.integer("views", 1, kMostSavedViews); k < views; ++k) {
    reader.view(view_key(k), model);
  }
  model.order = all_indices(model.size());
  if (reader.file.version() < 3) {
    migrate_model(model, reader.earlier_cameras(model));
  } else {
    reader.cameras(model);
  }
  model.words.vocabulary = centres.size() > 0 ? Vocabulary(std::move(centres))
                                              : Vocabulary(model.images, model.words.detected,
                                                           static_cast<int>(model.visibility.features.size()));
  return model;
}

}  // namespace vantage
