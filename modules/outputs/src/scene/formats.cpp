#include "formats.h"

#include <fmt/core.h>

#include <bit>
#include <nlohmann/json.hpp>

#include "vantage/io/json.h"

namespace vantage {
namespace {

constexpr int kColmapPinhole = 1;

template <typename Number>
void put(std::string& bytes, std::initializer_list<Number> values) {
  static_assert(std::endian::native == std::endian::little, "both formats are little-endian");
  bytes.append(reinterpret_cast<const char*>(values.begin()), values.size() * sizeof(Number));
}

Json intrinsics_of(const Pinhole& pinhole) {
  return {{"fl_x", pinhole.focal},      {"fl_y", pinhole.focal},   {"cx", pinhole.centre().x()},
          {"cy", pinhole.centre().y()}, {"w", pinhole.size.width}, {"h", pinhole.size.height}};
}

/// With normals of zero, because gaussian-splatting's reader asks for them.
std::string ply_bytes(std::span<const ScenePoint> points) {
  std::string bytes = fmt::format("ply\nformat binary_little_endian 1.0\nelement vertex {}\n", points.size());
  for (const char* property : {"float x", "float y", "float z", "float nx", "float ny", "float nz", "uchar red",
                               "uchar green", "uchar blue"}) {
    bytes += fmt::format("property {}\n", property);
  }
  bytes += "end_header\n";
  for (const ScenePoint& point : points) {
    const Eigen::Vector3f at = point.position.cast<float>();
    put<float>(bytes, {at.x(), at.y(), at.z(), 0, 0, 0});
    put(bytes, {point.colour[0], point.colour[1], point.colour[2]});
  }
  return bytes;
}

}  // namespace

void write_colmap_model(OutputFolder& out, const Reconstruction& scene, std::span<const SceneFrame> frames) {
  // COLMAP's ids start at 1, and an image's points are numbered within it from 0.
  std::vector<std::uint32_t> image_id(scene.views());
  for (std::uint32_t id = 0; const SceneFrame& frame : frames) {
    image_id[frame.view] = ++id;
  }
  std::vector<std::string> image_points(frames.size());
  std::vector<std::uint32_t> counts(frames.size());
  std::string points;
  put<std::uint64_t>(points, {scene.points.size()});
  for (std::uint64_t id = 0; const ScenePoint& point : scene.points) {
    ++id;
    std::string track;
    double error = 0;
    for (const Measurement& seen : point.measurements) {
      const std::uint32_t frame = image_id[seen.view] - 1;
      const Eigen::Vector2d at = frames[frame].pinhole.project(scene.lens(seen.view).ray(seen.at));
      error += (frames[frame].pinhole.project(scene.pose(seen.view)(point.position)) - at).norm();
      put(track, {frame + 1, counts[frame]++});
      put(image_points[frame], {at.x(), at.y()});
      put(image_points[frame], {id});
    }
    put(points, {id});
    put(points, {point.position.x(), point.position.y(), point.position.z()});
    put(points, {point.colour[0], point.colour[1], point.colour[2]});
    put(points, {error / static_cast<double>(point.measurements.size())});
    put<std::uint64_t>(points, {point.measurements.size()});
    points += track;
  }

  std::vector<Pinhole> pinholes;
  std::string images;
  put<std::uint64_t>(images, {frames.size()});
  for (std::uint32_t i = 0; i < frames.size(); ++i) {
    const auto camera = static_cast<std::uint32_t>(std::ranges::find(pinholes, frames[i].pinhole) - pinholes.begin());
    if (camera == pinholes.size()) {
      pinholes.push_back(frames[i].pinhole);
    }
    const CameraPose& pose = scene.pose(frames[i].view);
    const Eigen::Quaterniond turn(pose.rotation);
    put(images, {i + 1});
    put(images,
        {turn.w(), turn.x(), turn.y(), turn.z(), pose.translation.x(), pose.translation.y(), pose.translation.z()});
    put(images, {camera + 1});
    images += frames[i].name + '\0';
    put<std::uint64_t>(images, {counts[i]});
    images += image_points[i];
  }

  std::string cameras;
  put<std::uint64_t>(cameras, {pinholes.size()});
  for (std::int32_t id = 0; const Pinhole& pinhole : pinholes) {
    put<std::int32_t>(cameras, {++id, kColmapPinhole});
    put<std::int64_t>(cameras, {pinhole.size.width, pinhole.size.height});
    put(cameras, {pinhole.focal, pinhole.focal, pinhole.centre().x(), pinhole.centre().y()});
  }
  const auto& [cameras_file, images_file, points_file, ply_file] = kModelFiles;
  out.write(cameras_file, cameras);
  out.write(images_file, images);
  out.write(points_file, points);
  out.write(ply_file, ply_bytes(scene.points));
}

void write_transforms(OutputFolder& out, const Reconstruction& scene, std::span<const SceneFrame> frames) {
  // A value at the top overrides those of the frames in nerfstudio, so it stands there only if all share it.
  const bool shared = std::ranges::count(frames, frames.front().pinhole, &SceneFrame::pinhole) == std::ssize(frames);
  Json top = shared ? intrinsics_of(frames.front().pinhole) : Json::object();
  top["camera_model"] = "PINHOLE";
  top["ply_file_path"] = "points.ply";
  for (const SceneFrame& frame : frames) {
    Json entry = shared ? Json::object() : intrinsics_of(frame.pinhole);
    entry["file_path"] = "images/" + frame.name;
    if (frame.masked) {
      entry["mask_path"] = "masks/" + mask_name(frame);
    }
    const CameraPose& pose = scene.pose(frame.view);
    for (int row = 0; row < 3; ++row) {
      entry["transform_matrix"].push_back(
          {pose.rotation(0, row), -pose.rotation(1, row), -pose.rotation(2, row), pose.centre()[row]});
    }
    entry["transform_matrix"].push_back({0.0, 0.0, 0.0, 1.0});
    top["frames"].push_back(std::move(entry));
  }
  out.write("transforms.json", json_text(top) + "\n");
  out.write("points.ply", ply_bytes(scene.points));
}

}  // namespace vantage
