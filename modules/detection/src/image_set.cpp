#include "vantage/detection/image_set.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <map>
#include <opencv2/imgproc.hpp>

#include "describe.h"
#include "vantage/core/parallel.h"
#include "vantage/core/progress.h"
#include "vantage/core/sequences.h"
#include "vantage/detection/shrink.h"

namespace vantage {
namespace {

constexpr size_t kSurveyedFiles = 24;
/// A decoded picture may fall this far short of the working size before it is decoded again, larger.
constexpr double kShortfall = 0.85;

/// FNV-1a over whole words, which unlike std::hash is the same in every build that may open a model.
std::uint64_t fingerprint_of(const cv::Mat& pixels) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (size_t at = 0; at + sizeof hash <= pixels.total() * pixels.elemSize(); at += sizeof hash) {
    std::uint64_t word = 0;
    std::memcpy(&word, pixels.data + at, sizeof word);
    hash = (std::rotl(hash, 23) ^ word) * 0x100000001B3;
  }
  return hash;
}

/// Files scattered over the capture by their content, so that their names do not decide the framing.
std::vector<int> survey_sample(std::span<const ImageFile> files) {
  std::vector<std::pair<std::pair<std::uint64_t, std::size_t>, int>> keys(files.size());
  for (int i = 0; i < std::ssize(files); ++i) {
    keys[i] = {content_key(files[i]), i};
  }
  std::ranges::sort(keys);
  return each_of(even_sample(keys, kSurveyedFiles), [](const auto& key) { return key.second; });
}

/// Enough for an object that fills a third of the picture, so that most files are decoded only once.
int side_to_survey(const FeatureOptions& options) { return options.working_size * 7 / 4; }

/// The longer side that a picture needs for the crop to reach the working size.
int side_to_decode(const Framing& framing, const FeatureOptions& options) {
  const double elongation = std::max(framing.aspect, 1 / framing.aspect);
  return std::max(side_to_survey(options),
                  cvRound(kShortfall * options.working_size * std::sqrt(elongation / framing.region.area())));
}

/// The focal length in picture units that a picture's EXIF data gives, or 0.
double stated_focal_of(const LoadedImage& image) {
  const double shape = std::min(image.original.aspectRatio(), 1 / image.original.aspectRatio());
  // Rounded, so that portrait and landscape pictures share the lens.
  return std::round(1e3 * image.focal_35mm.value_or(0) * std::hypot(1, shape) / std::hypot(36, 24)) / 1e3;
}

std::pair<Image, ImageFeatures> working_copy(const ImageFile& file, const LoadedImage& loaded, const Framing& framing,
                                             const FeatureOptions& options) {
  Image image{file, loaded.status, loaded.cause, loaded.original, {}, {}};
  if (!loaded.ok()) {
    return {image, {}};
  }
  const cv::Rect crop = framing.crop(loaded);
  const cv::Size size = size_with_area(crop.size(), std::min<double>(options.working_size, std::sqrt(crop.area())));
  image.pixels = shrink(loaded.pixels(crop), size);
  if (!loaded.mask.empty()) {
    image.pixels.setTo(0, shrink(loaded.mask(crop), size) == 0);
  }
  image.mask = foreground_mask(framing, loaded, crop, size);
  image.fingerprint = fingerprint_of(image.pixels);
  ImageFeatures features = describe(image.pixels, window_of(crop, loaded));
  features.stated_focal = stated_focal_of(loaded);
  return {image, features};
}

/// `decoded` holds one image per file, which is used if it is there and large enough.
ImageSet working_copies(std::span<const ImageFile> files, std::vector<LoadedImage> decoded, const Framing& framing,
                        const FeatureOptions& options) {
  const int side = side_to_decode(framing, options);
  Progress progress("Reading images", static_cast<std::int64_t>(files.size()));
  auto copies = parallel_map(static_cast<int>(files.size()), [&](int i) {
    LoadedImage image = std::move(decoded[i]);
    if (!image.ok() ||
        (image.pixels.size() != image.original && std::max(image.pixels.cols, image.pixels.rows) < side)) {
      image = load_image(files[i], side);
    }
    progress.advance();
    return working_copy(files[i], image, framing, options);
  });
  std::ranges::sort(copies, {},
                    [](const auto& copy) { return std::tie(copy.first.fingerprint, copy.first.source.name); });
  ImageSet set{framing, {}, {}};
  std::map<const FrameStore*, int> clips;
  for (auto& [image, features] : copies) {
    if (const std::optional<VideoFrame>& frame = image.source.frame) {
      features.time = {clips.try_emplace(frame->store.get(), std::ssize(clips)).first->second, frame->seconds};
    }
    set.images.push_back(std::move(image));
    set.features.push_back(std::move(features));
  }
  return set;
}

}  // namespace

std::vector<int> ImageSet::usable() const {
  return those_of(all_indices(static_cast<int>(images.size())), [&](int id) { return images[id].status.empty(); });
}

Window window_of(const cv::Rect& part, const LoadedImage& image) {
  // Decoding divides a picture by a whole number and rounds its size, so the ratio of the sizes is only nearly the
  // scale.
  const auto longer = static_cast<float>(std::max(image.original.width, image.original.height));
  const auto decoded = static_cast<float>(std::max(image.pixels.cols, image.pixels.rows));
  const float whole = std::round(longer / decoded);
  const float pixel = std::abs(longer / whole - decoded) < 1 ? whole / longer : 1 / decoded;
  const Point size(part.width, part.height);
  return {
      (Point(part.x, part.y) + size / 2.0F) * pixel - Point(image.original.width, image.original.height) / (2 * longer),
      size * pixel};
}

ImageSet load_images(std::span<const ImageFile> files, const FeatureOptions& options) {
  const std::vector<int> sample = survey_sample(files);
  std::vector<LoadedImage> decoded(files.size());
  parallel_for(static_cast<int>(sample.size()),
               [&](int k) { decoded[sample[k]] = load_image(files[sample[k]], side_to_survey(options)); });
  const std::vector<LoadedImage> surveyed = those_of(decoded, &LoadedImage::ok);
  Framing framing = surveyed.empty() ? Framing() : find_framing(surveyed, options.ignore_background);
  // A picture that is small already gains nothing from a crop, and a plain object would lose its outline.
  if (std::ranges::all_of(surveyed, [&](const LoadedImage& image) {
        return std::sqrt(image.original.area()) <= options.working_size;
      })) {
    framing.region = Framing().region;
  }
  return working_copies(files, std::move(decoded), framing, options);
}

ImageSet load_images(std::span<const ImageFile> files, const Framing& framing, const FeatureOptions& options) {
  return working_copies(files, std::vector<LoadedImage>(files.size()), framing, options);
}

}  // namespace vantage
