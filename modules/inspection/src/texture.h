#pragma once

#include <algorithm>
#include <mutex>
#include <opencv2/core/mat.hpp>
#include <vector>

#include "vantage/results/object_model.h"

namespace vantage {

/// Pictures are compared in square windows of twice this many pixels, which overlap by half.
inline constexpr int kCellSide = 4;
/// `Texture::detail` where the picture is plain, and its usual distance from that where it is not.
inline constexpr int kPlainDetail = 32;
inline constexpr int kDetailUnit = 16;
/// Sharpness is stored in bytes, in this many steps per unit.
inline constexpr float kSharpnessUnit = 40;

/// The absolute difference of two values of detail, in a form that vector instructions take a byte at a time.
inline std::uint8_t detail_gap(std::uint8_t one, std::uint8_t other) {
  const auto difference = static_cast<std::int8_t>(one - other);
  return difference < 0 ? -difference : difference;
}

/// How the window about a pixel looks as a whole.
struct Look {
  float sharpness = 0;  ///< The mean logarithm of the contrast between adjacent pixels, which any blur destroys.
  float brightness = 0;
};

/// A picture as it is compared, at one size whatever the working size.
class Texture {
 public:
  Texture() = default;
  Texture(const cv::Mat& grey, const Window& window);

  [[nodiscard]] const cv::Mat1b& grey() const { return grey_; }
  /// The small patterns without the shading, in six bits. Faint ones are raised almost to the strength of bold ones.
  [[nodiscard]] const cv::Mat1b& detail() const { return detail_; }
  [[nodiscard]] Look look(Point pixel) const {
    // The 1 rounds, and undoes the half step by which a blur of even width has moved the maps.
    const int x = std::clamp(static_cast<int>(pixel.real() / 2 + 1), 0, sharpness_.cols - 1);
    const int y = std::clamp(static_cast<int>(pixel.imag() / 2 + 1), 0, sharpness_.rows - 1);
    return {static_cast<float>(sharpness_(y, x)) * (1 / kSharpnessUnit), static_cast<float>(brightness_(y, x))};
  }

  /// The logarithm of the finest contrast over that of the whole picture, which the exposure does not change.
  [[nodiscard]] float overall_sharpness() const { return overall_sharpness_; }

  /// Pixels per picture unit.
  [[nodiscard]] float unit() const { return static_cast<float>(std::max(detail_.cols, detail_.rows)) / window_.unit(); }
  [[nodiscard]] Point pixel_of(Point at) const { return (at - window_.centre) * unit() + middle(); }
  [[nodiscard]] Point point_of(Point pixel) const { return (pixel - middle()) / unit() + window_.centre; }
  [[nodiscard]] bool holds_window(Point pixel) const {
    const Point room = middle() - Point(kCellSide - 2, kCellSide - 2);
    return std::abs((pixel - middle()).real()) <= room.real() && std::abs((pixel - middle()).imag()) <= room.imag();
  }

 private:
  [[nodiscard]] Point middle() const { return Point(detail_.cols - 1, detail_.rows - 1) / 2.0F; }

  Window window_;
  cv::Mat1b grey_;
  cv::Mat1b detail_;
  cv::Mat1b sharpness_;  ///< Half the size, as is the brightness.
  cv::Mat1b brightness_;
  float overall_sharpness_ = 0;
};

/// The textures of a model's views, each made when some thread first asks for it. The model must outlive it.
class ModelTextures {
 public:
  explicit ModelTextures(const ObjectModel& model) : model_(model), textures_(model.size()), made_(model.size()) {}

  [[nodiscard]] const ObjectModel& model() const { return model_; }
  const Texture& operator[](int view) const;

 private:
  const ObjectModel& model_;
  mutable std::vector<Texture> textures_;
  mutable std::vector<std::once_flag> made_;
};

inline Point mapped(const cv::Matx23f& map, Point pixel) {
  const cv::Vec2f found = map * cv::Vec3f(pixel.real(), pixel.imag(), 1);
  return {found[0], found[1]};
}

}  // namespace vantage
