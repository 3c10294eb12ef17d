#pragma once

#include <array>
#include <filesystem>
#include <opencv2/core/mat.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "vantage/cameras/reconstruction.h"
#include "vantage/core/stopwatch.h"
#include "vantage/errors/detection_errors.h"
#include "vantage/images/image_file.h"
#include "vantage/viewpoints/verdict.h"

namespace vantage {

/// A point in pixels of the original image, as displayed.
struct ImagePoint {
  float x = 0;
  float y = 0;
};

/// A keypoint or a feature found in a view.
struct Detection {
  int view = 0;
  ImagePoint at;
  float size = 0;  ///< Diameter of the keypoint in pixels of the original image.
};

enum class DefectKind { kSmudge, kForeign, kBlur, kColour, kUnrecognised };
inline constexpr int kDefectKinds = 5;

/// A row of defects.csv.
struct Defect {
  DefectKind kind = DefectKind::kSmudge;
  double score = 0;
  std::vector<ImagePoint> outline;  ///< A polygon.
};

/// One input image: a row of views.csv.
struct ViewResult {
  std::string image;              ///< Path relative to the image folder.
  std::string status = "placed";  ///< Or why not: unreadable, no_features, unrelated, ...
  std::string detail;             ///< The cause of that status, as a phrase.
  double angle = 0;               ///< Degrees in [0, 360); on a sphere, the azimuth.
  std::array<double, 3> viewpoint{};
  int cell = 0;
  double confidence = 0;
  double uncertainty = 0;  ///< Degrees; nine views in ten lie this close to the truth.
  int row = 0;             ///< Which of several level rings, from 0 at the lowest.
  double error_score = 0;
  int duplicate_of = -1;             ///< The index of an earlier view that shows the same, or -1.
  double roll = 0;                   ///< Degrees clockwise by which the picture is turned against the others.
  bool training = false;             ///< Whether the model was built from this very picture.
  std::optional<double> true_angle;  ///< Degrees, in the truth's own frame; on a sphere, in the result's.
  int width = 0;                     ///< Of the original image, as displayed.
  int height = 0;
  cv::Mat preview;                   ///< 8-bit BGR, small; empty if the image was unreadable.
  cv::Rect2f preview_box;            ///< The part of the original image that `preview` shows.
  std::vector<Detection> keypoints;  ///< All that were found, with or without a word. They are not saved.
  ImageFile source;                  ///< Where the original is. For a frame of a video, it also has the time.
  bool checked = true;               ///< Whether it could be compared with two reference views place by place.
  std::vector<Defect> defects;       ///< The worst first.
  std::string reference;             ///< The name of the model's nearest other view.
  cv::Mat reference_preview;         ///< That view, small, unless it is among the result's own. It is not saved.
  std::string fingerprint;           ///< Of the original's file when the result was made; empty if unknown.
  std::string mask_fingerprint;

  [[nodiscard]] bool placed() const { return status == "placed"; }
  [[nodiscard]] bool flagged() const { return error_score >= 1; }
  [[nodiscard]] bool passed() const { return placed() && checked && !flagged(); }
};

/// A row of features.csv and a column of matrix.csv. Visible from v if and only if v . normal > threshold.
struct FeatureResult {
  std::string name;
  std::array<double, 3> normal{};
  double threshold = 0;
  std::vector<Detection> detections;  ///< At most one per view, by rising view.
};

/// A row of errors.csv.
struct Inconsistency {
  int view = 0;
  int feature = 0;
  ErrorKind kind = ErrorKind::kMissed;
  ImagePoint at;  ///< Where it was detected or, within the picture, expected.
  double score = 0;
  ImagePoint expected = at;  ///< Where the feature's point lies.
  int nearest = -1;          ///< Among the model's images, the nearest with a true sighting, if any.
};

/// Agreement with known viewpoints, after the best rotation or reflection.
struct TruthError {
  double mean_degrees = 0;
  double share_in_order = 0;
};

/// All that `run` or `place` found. Every view index is an index into `views`.
struct Result {
  std::filesystem::path image_folder;
  bool on_sphere = false;
  bool closed = true;
  double coverage = 360;  ///< Degrees from the first view to the last on an open arc.
  Verdict verdict = Verdict::kFailed;
  std::vector<Reason> reasons;
  std::vector<ViewResult> views;  ///< The placed views first, so that index is rank; then those left out.
  std::vector<FeatureResult> features;
  std::vector<Inconsistency> errors;      ///< By falling score.
  std::vector<std::string> model_images;  ///< The names that the errors refer to.
  std::vector<double> search_errors;      ///< The model's misfit to the matrix at the start and after each round.
  std::optional<TruthError> truth_error;
  std::vector<StageTime> times;
  Reconstruction scene;     ///< Its views are the placed ones, or none if no cameras were found.
  bool from_place = false;  ///< Whether the images were placed in a saved model, to be passed or failed.
};

/// Whether the last view leads back to the first.
inline bool is_ring(const Result& result) { return result.closed && !result.on_sphere; }

/// Says where the originals are, or have moved to: their folder, or the one video or picture. Masks that have
/// moved with them are followed.
void set_image_source(Result& result, const std::filesystem::path& source);

/// The first of `result.views`, by rank.
std::span<const ViewResult> placed_views(const Result& result);

/// The index of the view with this relative path or, if only one has it, file name. Otherwise an InputError.
int find_view(const Result& result, const std::string& name);

const char* verdict_name(Verdict verdict);

/// Such as "35 of 36 images placed on a full turn".
std::string layout_phrase(const Result& result);

}  // namespace vantage
