// Writes the pages that browser_test.py opens into the current folder.

#include <fstream>
#include <opencv2/core.hpp>

#include "planted_result.h"
#include "vantage/images/encode.h"
#include "vantage/outputs/report/report.h"
#include "vantage/outputs/spin/frames.h"

namespace vantage {
namespace {

Result pictured(const std::vector<Shot>& shots, int features) {
  Result result = planted_result(shots, features);
  add_previews(result, shots);
  return result;
}

Result troubled_ring() {
  std::vector<Shot> shots = ring_shots(72);
  shots[3].roll = 180;
  Result result = pictured(shots, 4000);
  result.verdict = Verdict::kAmbiguous;
  result.truth_error = {0.4, 1};
  for (ViewResult& view : result.views) {
    view.true_angle = 400 - view.angle;
    view.training = view.cell % 4 == 0;
  }
  const std::string hostile = "</script><img src=x onerror=alert(1)><!-- \"&amp;\xFF.png";
  result.views[1].image = hostile;
  result.views[11].duplicate_of = 10;
  result.views[20].error_score = 2.5;
  result.views[20].defects = {{DefectKind::kSmudge, 2.5, {{100, 60}, {160, 60}, {160, 120}, {100, 120}}}};
  result.views[20].reference = "v21.png";
  result.views[20].uncertainty = 1.5;
  result.views[20].keypoints = {{20, {30, 110}, 20}, {20, {170, 20}, 10}};
  result.views[30].checked = false;
  result.search_errors = {900, 400, 250};
  result.reasons = {{"weak_link", "The weakest link is between v0.png and " + hostile, {0, 1}, Verdict::kAmbiguous},
                    {"remark", "A remark on v5.png.", {5}, Verdict::kReliable}};
  add_left_out(result, "<b>phone</b>.heic", "unsupported", "convert it to JPEG");

  // A feature whose every outcome the test knows: visible from 85 to 115 degrees, which is views 17 to 23.
  FeatureResult& known = result.features.emplace_back();
  known = {"known", Shot{100, 0}.viewpoint(), 0.96, {}};
  for (const int view : {17, 18, 19, 21, 22, 23, 50}) {
    known.detections.push_back({view, {60, 40}, 8});
  }
  result.errors.insert(result.errors.begin(),
                       {{20, 4000, ErrorKind::kMissed, {60, 40}, 3}, {50, 4000, ErrorKind::kSpurious, {60, 40}, 2}});
  return result;
}

Result open_arc() {
  Result result = pictured(arc_shots(12, 200), 100);
  result.closed = false;
  result.coverage = 200;
  return result;
}

Result placed_in_a_model() {
  Result result = pictured(arc_shots(3, 40), 20);
  result.from_place = true;
  result.views[1].checked = false;
  result.views[0].reference = "golden.png";
  result.views[0].reference_preview = result.views[2].preview;
  return result;
}

Result nothing_placed() {
  Result result;
  add_left_out(result, "blank.png", "no_features", "");
  return result;
}

/// Two rows of images on disk, whose stripes are too fine for the previews.
Result striped_rows() {
  constexpr int kLarger = 4;
  std::vector<Shot> shots = ring_shots(8, 10);
  std::ranges::copy(ring_shots(8, 40), std::back_inserter(shots));
  Result result = planted_result(shots, 20);
  result.image_folder = "sharp/my #1 photos";
  std::filesystem::create_directories(result.image_folder);
  for (ViewResult& view : result.views) {
    view.image = "100% " + view.image;
    view.row = view.cell / 8;
    view.preview = cv::Mat(view.height, view.width, CV_8UC3, cv::Scalar::all(128));
    view.width *= kLarger;
    view.height *= kLarger;
    view.preview_box = cv::Rect(0, 0, view.width, view.height);
    const cv::Mat stripes = cv::repeat(cv::Mat(std::vector<cv::Vec3b>{{}, {}, {255, 255, 255}, {255, 255, 255}}).t(),
                                       view.height, view.width / 4);
    std::ofstream(result.image_folder / view.image) << encode_png(stripes);
  }
  set_image_source(result, result.image_folder);
  add_left_out(result, "broken\xF6.jpg", "unreadable", "");
  return result;
}

void save_spin(const char* name, const Result& result, const SpinOptions& options) {
  OutputFolder folder(name, "test");
  const Spin spin = choose_spin(result, options);
  write_spin_viewer(folder, spin, write_frames(folder, result, spin));
  folder.commit();
}

void save(const char* name, const Result& result) {
  std::ofstream out(name);
  write_report(out, result);
}

}  // namespace
}  // namespace vantage

int main() {
  using namespace vantage;
  save("ring.html", troubled_ring());
  save("arc.html", open_arc());
  save("sphere.html", pictured(dome_shots(60), 500));
  save("crowded.html", pictured(dome_shots(300), 5000));
  save("large.html", pictured(ring_shots(3600), 1500));
  save("placed.html", placed_in_a_model());
  save("empty.html", nothing_placed());
  std::ofstream("originals.css") << "";
  const Result rows = striped_rows();
  save("sharp/report.html", rows);
  std::ofstream("sharp/originals.css") << originals_style(rows);
  save("alone.html", rows);
  save_spin("grid", rows, {});
  save_spin("row", rows, {.row = 0});
  save_spin("reversed", rows, {.reverse = true, .row = 0});
}
