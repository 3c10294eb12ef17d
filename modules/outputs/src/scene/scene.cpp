#include "vantage/outputs/exports/scene.h"

#include "../transparency.h"
#include "formats.h"
#include "names.h"
#include "vantage/core/parallel.h"
#include "vantage/core/progress.h"
#include "vantage/core/sequences.h"
#include "vantage/core/text.h"
#include "vantage/images/encode.h"
#include "vantage/io/csv_writer.h"
#include "vantage/outputs/exports/originals.h"

namespace vantage {
namespace {

constexpr int kSceneJpegQuality = 95;
/// Each pixel in hand takes 12 to 20 bytes, so this many keep the export under 1 GiB with any number of threads.
constexpr double kPixelsInHand = 50e6;

std::vector<SceneFrame> frames_of(const Result& result) {
  const std::vector<int> posed = result.scene.posed();
  const std::vector<std::string> stems =
      trainer_stems(each_of(posed, [&](int view) { return result.views[view].image; }));
  // nerfstudio wants a mask for every frame or for none.
  const bool masked = std::ranges::any_of(posed, [&](int view) {
    const ImageFile& source = result.views[view].source;
    return !source.mask.empty() || !source.mask_pixels.empty();
  });
  std::vector<SceneFrame> frames;
  for (const int view : posed) {
    const ViewResult& own = result.views[view];
    const bool lossy = to_lower(std::filesystem::path(own.image).extension().string()) != ".png";
    frames.push_back({.view = view,
                      .name = stems[frames.size()] + (lossy ? ".jpg" : ".png"),
                      .pinhole = pinhole_for(result.scene.lens(view), {own.width, own.height}),
                      .masked = masked});
  }
  return frames;
}

/// BGR, or BGRA for a transparent frame.
cv::Mat undistorted_picture(const LoadedImage& image, const Lens& lens, const SceneFrame& frame) {
  if (!frame.transparent) {
    return undistort(image.pixels, lens, frame.pinhole);
  }
  return with_plain_colours(undistort(with_alpha(image.pixels, image.alpha), lens, frame.pinhole));
}

/// Writes one image and its mask, and colours the points that were given to it.
void write_frame(OutputFolder& out, const Result& result, SceneFrame& frame, std::span<ScenePoint* const> points) {
  const LoadedImage image = load_original(result, result.views[frame.view], kFullSize);
  frame.transparent |= !image.alpha.empty();
  if (frame.transparent) {
    frame.name = std::filesystem::path(frame.name).replace_extension(".png");
  }
  const Lens& lens = result.scene.lens(frame.view);
  const cv::Mat picture = undistorted_picture(image, lens, frame);
  for (ScenePoint* point : points) {
    const Eigen::Vector2d at = frame.pinhole.project(result.scene.pose(frame.view)(point->position));
    const std::uint8_t* colour =
        picture.ptr(std::clamp(cvFloor(at.y()), 0, picture.rows - 1), std::clamp(cvFloor(at.x()), 0, picture.cols - 1));
    point->colour = {colour[2], colour[1], colour[0]};
  }
  out.write("images/" + frame.name, frame.name.ends_with(".png")
                                        ? encode_png(picture, image.colour_profile)
                                        : encode_jpeg(picture, kSceneJpegQuality, image.colour_profile));
  if (frame.masked) {
    out.write("masks/" + mask_name(frame),
              encode_png(image.mask.empty() ? cv::Mat(picture.size(), CV_8U, cv::Scalar(255))
                                            : cv::Mat(undistort(image.mask, lens, frame.pinhole) > 127)));
  }
}

void write_name_rows(std::ostream& out, const Result& result, std::span<const SceneFrame> frames) {
  CsvWriter table(out);
  table.row("name", "image");
  for (const SceneFrame& frame : frames) {
    table.row(frame.name, result.views[frame.view].image);
  }
}

}  // namespace

void write_scene(OutputFolder& out, const Result& result) {
  Reconstruction scene = result.scene;
  std::vector<std::vector<ScenePoint*>> to_colour(scene.views());
  for (ScenePoint& point : scene.points) {
    to_colour[point.measurements[point.measurements.size() / 2].view].push_back(&point);
  }
  std::vector<SceneFrame> frames = frames_of(result);
  const int count = static_cast<int>(frames.size());
  const int largest = std::ranges::max(frames, {}, [](const SceneFrame& frame) {
                        return frame.pinhole.size.area();
                      }).pinhole.size.area();
  const int lanes = std::clamp(static_cast<int>(kPixelsInHand / largest), 1, count);
  Progress progress("Writing images", count);
  parallel_for(lanes, [&](int lane) {
    for (int i = lane; i < count; i += lanes) {
      write_frame(out, result, frames[i], to_colour[frames[i].view]);
      progress.advance();
    }
  });
  // nerfstudio stacks the pictures, so an opaque one among cut-outs needs their channels.
  if (std::ranges::any_of(frames, &SceneFrame::transparent)) {
    for (SceneFrame& frame : frames) {
      if (!std::exchange(frame.transparent, true)) {
        std::filesystem::remove(out.path("images/" + frame.name));
        if (frame.masked) {
          std::filesystem::remove(out.path("masks/" + mask_name(frame)));
        }
        write_frame(out, result, frame, {});
      }
    }
  }
  out.write("names.csv", [&](std::ostream& table) { write_name_rows(table, result, frames); });
  write_colmap_model(out, scene, frames);
  write_transforms(out, scene, frames);
}

}  // namespace vantage
