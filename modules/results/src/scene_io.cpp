#include "vantage/results/scene_io.h"

#include <numeric>

namespace vantage {
namespace {

constexpr const char* kSceneKind = "scene";
constexpr int kSceneVersion = 2;
constexpr size_t kPoseNumbers = 12;
/// No sound scene holds a larger number, and sums of their squares stay finite.
constexpr double kLargestInScene = 1e12;

void require_in_scene(const ModelFile& file, bool condition, const std::string& key) {
  if (!condition) {
    throw file.damaged(key + " is out of range");
  }
}

template <typename Number>
std::vector<Number> scene_numbers(const ModelFile& file, const std::string& key, std::optional<size_t> count,
                                  double least = -kLargestInScene, double most = kLargestInScene) {
  std::vector<Number> values = file.array<Number>(key, count);
  require_in_scene(file, std::ranges::all_of(values, [&](double value) { return value >= least && value <= most; }),
                   key);
  return values;
}

void load_points(const ModelFile& file, Reconstruction& scene) {
  const auto lengths = scene_numbers<int>(file, "scene.track_lengths", {}, 1, scene.views());
  const auto positions = scene_numbers<float>(file, "scene.positions", 3 * lengths.size());
  const auto colours = file.array<std::uint8_t>("scene.colours", 3 * lengths.size());
  const size_t total = std::accumulate(lengths.begin(), lengths.end(), size_t{0});
  const auto views = scene_numbers<int>(file, "scene.track_views", total, 0, scene.views() - 1);
  const auto keypoints = scene_numbers<int>(file, "scene.track_keypoints", total, 0);
  const auto places = scene_numbers<float>(file, "scene.track_places", 3 * total);
  for (size_t i = 0, k = 0; i < lengths.size(); ++i) {
    ScenePoint& point = scene.points.emplace_back();
    point.position = Eigen::Vector3f(&positions[3 * i]).cast<double>();
    std::copy_n(&colours[3 * i], 3, point.colour.begin());
    for (int before = -1; std::ssize(point.measurements) < lengths[i]; before = views[k++]) {
      require_in_scene(file, views[k] > before && scene.poses[views[k]], "scene.track_views");
      point.measurements.push_back({views[k], keypoints[k], {places[3 * k], places[3 * k + 1]}, places[3 * k + 2]});
    }
  }
}

}  // namespace

void save_scene(ModelFile& file, const Reconstruction& scene) {
  std::vector<double> lenses;
  std::vector<double> centres;
  for (const Lens& lens : scene.lenses) {
    lenses.insert(lenses.end(), {lens.focal, lens.radial, lens.stated_focal});
    centres.insert(centres.end(), {lens.centre.x(), lens.centre.y()});
  }
  std::vector<int> lens_of(scene.views(), -1);
  std::vector<double> poses(kPoseNumbers * scene.views());
  for (const int view : scene.posed()) {
    lens_of[view] = scene.lens_of[view];
    Eigen::Map<Eigen::Matrix<double, 3, 4>>(poses.data() + kPoseNumbers * view) << scene.pose(view).rotation,
        scene.pose(view).translation;
  }
  std::vector<int> lengths;
  std::vector<float> positions;
  std::vector<std::uint8_t> colours;
  std::vector<int> views;
  std::vector<int> keypoints;
  std::vector<float> places;
  for (const ScenePoint& point : scene.points) {
    lengths.push_back(static_cast<int>(point.measurements.size()));
    std::ranges::copy(point.position.cast<float>().eval(), std::back_inserter(positions));
    std::ranges::copy(point.colour, std::back_inserter(colours));
    for (const Measurement& seen : point.measurements) {
      views.push_back(seen.view);
      keypoints.push_back(seen.keypoint);
      std::ranges::copy(Eigen::Vector3d(seen.at.x(), seen.at.y(), seen.precision).cast<float>().eval(),
                        std::back_inserter(places));
    }
  }
  file.set_array("scene.lenses", lenses);
  file.set_array("scene.centres", centres);
  file.set_array("scene.lens_of", lens_of);
  file.set_array("scene.poses", poses);
  file.set_array("scene.track_lengths", lengths);
  file.set_array("scene.positions", positions);
  file.set_array("scene.colours", colours);
  file.set_array("scene.track_views", views);
  file.set_array("scene.track_keypoints", keypoints);
  file.set_array("scene.track_places", places);
  file.set_number("scene.from_turntable", scene.from_turntable ? 1 : 0);
}

Reconstruction load_scene(const ModelFile& file, int views) {
  Reconstruction scene;
  const auto lenses = scene_numbers<double>(file, "scene.lenses", {}, -1e3, 1e3);
  for (size_t at = 0; at + 3 <= lenses.size(); at += 3) {
    require_in_scene(file, lenses[at] > 1e-3, "scene.lenses");
    scene.lenses.push_back({lenses[at], lenses[at + 1], lenses[at + 2]});
  }
  require_in_scene(file, !scene.lenses.empty(), "scene.lenses");
  if (file.has("scene.centres")) {
    const auto centres = scene_numbers<double>(file, "scene.centres", 2 * scene.lenses.size(), -1e3, 1e3);
    for (size_t lens = 0; lens < scene.lenses.size(); ++lens) {
      scene.lenses[lens].centre = Eigen::Vector2d(&centres[2 * lens]);
    }
  }
  scene.lens_of = scene_numbers<int>(file, "scene.lens_of", views, -1, static_cast<double>(scene.lenses.size()) - 1);
  const auto poses = scene_numbers<double>(file, "scene.poses", kPoseNumbers * views);
  scene.poses.resize(views);
  for (int view = 0; view < views; ++view) {
    if (scene.lens_of[view] >= 0) {
      const Eigen::Matrix<double, 3, 4> pose(&poses[kPoseNumbers * view]);
      require_in_scene(file, pose.leftCols<3>().isUnitary(1e-4), "scene.poses");
      scene.poses[view] = CameraPose{pose.leftCols<3>(), pose.col(3)};
    }
    scene.lens_of[view] = std::max(0, scene.lens_of[view]);
  }
  load_points(file, scene);
  scene.from_turntable = file.integer("scene.from_turntable", 0, 1) == 1;
  return scene;
}

std::string scene_file_bytes(const Result& result) {
  ModelFile file(kSceneKind, kSceneVersion);
  save_scene(file, result.scene);
  return file.bytes();
}

void read_result_scene(const std::filesystem::path& folder, Result& result) {
  if (std::filesystem::exists(folder / kSceneFile)) {
    result.scene = load_scene(ModelFile::load(folder / kSceneFile, kSceneKind, kSceneVersion),
                              static_cast<int>(placed_views(result).size()));
  }
}

}  // namespace vantage
