#include "vantage/outputs/spin/frames.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "pictures.h"
#include "vantage/core/parallel.h"
#include "vantage/core/progress.h"
#include "vantage/core/text.h"
#include "vantage/images/encode.h"
#include "vantage/io/csv_writer.h"
#include "vantage/io/json.h"
#include "vantage/outputs/exports/originals.h"
#include "viewer_text.h"

namespace vantage {
namespace {

constexpr int kFrameQuality = 92;

/// Viewers take one pattern for all frames, so .JPG and .jpeg both become .jpg.
std::string usual_extension(const std::filesystem::path& image) {
  const std::string extension = to_lower(image.extension().string());
  return extension == ".jpeg" ? ".jpg" : extension;
}

/// The extension and the bytes of a frame's file. One that is made anew has nothing of its original's EXIF data.
std::pair<std::string, std::string> frame_file(const Result& result, int view,
                                               const std::optional<SpinPictures>& pictures) {
  if (!pictures) {
    return {usual_extension(result.views[view].image), original_bytes(result, result.views[view])};
  }
  const SpinPictures::Frame frame = pictures->frame(view);
  return pictures->transparent() ? std::pair(".png", encode_png(frame.pixels, frame.colour_profile))
                                 : std::pair(".jpg", encode_jpeg(frame.pixels, kFrameQuality, frame.colour_profile));
}

}  // namespace

std::vector<std::string> write_frames(OutputFolder& folder, const Result& result, const Spin& spin,
                                      const std::optional<FrameOptions>& options) {
  std::optional<SpinPictures> pictures;
  if (options) {
    pictures.emplace(result, spin, *options);
  }
  const int columns = static_cast<int>(spin.rows.front().frames.size());
  const int count = columns * static_cast<int>(spin.rows.size());
  const auto view_of = [&](int frame) {
    const SpinRow& row = spin.rows[frame / columns];
    return row.positions[row.frames[frame % columns]].view;
  };
  const std::size_t digits = std::max<std::size_t>(3, std::to_string(count).size());
  Progress progress("Writing frames", count);
  std::vector<std::string> names = parallel_map(count, [&](int i) {
    const auto [extension, bytes] = frame_file(result, view_of(i), pictures);
    std::string name = fmt::format("frame_{:0{}}{}", i + 1, digits, extension);
    folder.write(name, bytes);
    progress.advance();
    return name;
  });
  folder.write("frames.csv", [&](std::ostream& out) {
    CsvWriter table(out);
    table.row("frame", "image", "angle", "row", "column");
    for (int i = 0; i < count; ++i) {
      table.row(names[i], result.views[view_of(i)].image, result.views[view_of(i)].angle, i / columns, i % columns);
    }
  });
  folder.write("dropped.csv", [&](std::ostream& out) {
    CsvWriter table(out);
    table.row("image", "reason");
    for (const DroppedView& dropped : spin.dropped) {
      table.row(result.views[dropped.view].image, dropped.reason);
    }
  });
  return names;
}

void write_spin_viewer(OutputFolder& folder, const Spin& spin, const std::vector<std::string>& frame_names) {
  Json rows = Json::array();
  auto name = frame_names.begin();
  for (const SpinRow& row : spin.rows) {
    Json& frames = rows.emplace_back(Json::array());
    for (const int frame : row.frames) {
      frames.push_back({{"file", *name++}, {"turn", std::round(row.positions[frame].turn * 100) / 100}});
    }
  }
  constexpr std::string_view kMark = "<!-- spin -->";
  std::string page(kViewerPage);
  const Json facts{{"closed", spin.closed}, {"reversed", spin.reversed}, {"rows", std::move(rows)}};
  folder.write("index.html", page.replace(page.find(kMark), kMark.size(), json_text(facts, -1)));
}

}  // namespace vantage
