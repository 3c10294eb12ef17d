#include "nearest.h"

#include <algorithm>
#include <ranges>

#include "vantage/core/sequences.h"
#include "vantage/core/vectorize.h"

namespace vantage {
namespace {

/// What a difference in pose adds to the distance between two keypoints before a fixed camera and an aimed one: per
/// window along the drift and across it, per logarithm of the size, and per radian of direction.
constexpr std::array kFixedPrices{0.7F, 3.0F, 0.1F, 0.25F};
constexpr std::array kAimedPrices{1.5F, 1.5F, 0.2F, 0.25F};
/// For a free camera the nearest must be this much nearer than the next (Lowe's ratio). It can be loose, because the
/// neighbours check each match.
constexpr float kMostDistanceRatio = 0.92F;

using PricedPoses = Eigen::Array<float, Eigen::Dynamic, 5>;

/// Coordinates such that the squared distance between two rows is the price of their poses, as a gap.
PricedPoses priced_poses(const ImageFeatures& image, const CameraMotion& motion, const Alignment& move,
                         const Window& window) {
  const auto [along, across, size, direction] = motion.fixed ? kFixedPrices : kAimedPrices;
  const float zoom = std::abs(move.spin);
  PricedPoses poses(image.size(), 5);
  for (int i = 0; i < poses.rows(); ++i) {
    const Keypoint& keypoint = image.keypoints[i];
    const Point at = window.local(move(keypoint.at)) * std::conj(motion.drift);
    const Point pointing = direction / zoom * move.spin * keypoint.direction;
    poses.row(i) << along * at.real(), across * at.imag(), size * (keypoint.log_size + std::log(zoom)), pointing.real(),
        pointing.imag();
  }
  return poses * (kDescriptorNorm / std::sqrt(2.0F));
}

/// Lowers one row of products by the price of each column's pose.
VANTAGE_VECTORIZE void charge_poses(const Eigen::Array<float, 1, 5>& own, const float* poses, int count,
                                    std::int16_t* __restrict products) {
  for (int column = 0; column < count; ++column) {
    float price = 0;
    for (int k = 0; k < 5; ++k) {
      price += (own[k] - poses[k * count + column]) * (own[k] - poses[k * count + column]);
    }
    products[column] = static_cast<std::int16_t>(std::max(0, products[column] - static_cast<int>(price)));
  }
}

/// Makes the products 0 for the columns that lie off one row's epipolar line.
VANTAGE_VECTORIZE void clear_off_line(const Eigen::Array<float, 1, 3>& line, const float* rays, int count,
                                      std::int16_t* __restrict products) {
  for (int column = 0; column < count; ++column) {
    const bool near = std::abs(line[0] * rays[column] + line[1] * rays[count + column] + line[2]) < 1;
    products[column] = static_cast<std::int16_t>(products[column] * static_cast<int>(near));
  }
}

/// For each keypoint of one picture, its nearest in the other. Gaps are half squared distances, which fit 16 bits.
struct NearestRows {
  explicit NearestRows(int count) : row(count), best(count, INT16_MAX), second(count, INT16_MAX) {}

  std::vector<std::int16_t> row;
  std::vector<std::int16_t> best;
  std::vector<std::int16_t> second;
};

/// Offers a row to every column, and returns its own least gap. `halves` holds half the squared norm of each column.
VANTAGE_VECTORIZE std::int16_t offer_row(std::int16_t row, std::int16_t own_half, const std::int16_t* products,
                                         std::span<const std::int16_t> halves, std::int16_t* __restrict nearest,
                                         std::int16_t* __restrict best, std::int16_t* __restrict second) {
  std::int16_t least = INT16_MAX;
  for (size_t column = 0; column < halves.size(); ++column) {
    const auto gap = static_cast<std::int16_t>(halves[column] + own_half - products[column]);
    const std::int16_t before = best[column];
    const std::int16_t runner_up = second[column];
    const std::int16_t earlier = nearest[column];
    // In this form GCC vectorises the loop.
    const std::int16_t loser = std::max(gap, before);
    least = std::min(least, gap);
    nearest[column] = loser == gap ? earlier : row;
    second[column] = std::min(runner_up, loser);
    best[column] = static_cast<std::int16_t>(gap + before - loser);
  }
  return least;
}

}  // namespace

std::vector<Match> mutual_nearest(const ImageFeatures& a, const ImageFeatures& b, const CameraMotion& camera_motion,
                                  const std::optional<Alignment>& expected, const EpipolarGuide* guide) {
  const auto half_norm = [](const ImageFeatures& image, int i) {
    return static_cast<std::int16_t>((image.descriptors.squared_norm(i) + 1) / 2);
  };
  const PricedPoses poses_a = expected ? priced_poses(a, camera_motion, *expected, b.window) : PricedPoses();
  const PricedPoses poses_b = expected ? priced_poses(b, camera_motion, {}, b.window) : PricedPoses();
  const auto halves = each_of(std::views::iota(0, a.size()), [&](int column) { return half_norm(a, column); });
  // The products are made a block at a time, so that they stay in the nearest cache.
  const int stride = a.descriptors.padded_size();
  std::vector<std::int16_t> block(Descriptors::kBlock * stride);
  std::vector<std::int16_t> row_best(b.size());
  NearestRows nearest(a.size());
  for (int row = 0; row < b.size(); ++row) {
    if (row % Descriptors::kBlock == 0) {
      b.descriptors.multiply_block(row, a.descriptors, block.data());
    }
    std::int16_t* products = block.data() + row % Descriptors::kBlock * stride;
    if (expected) {
      charge_poses(poses_b.row(row), poses_a.data(), a.size(), products);
    }
    if (guide != nullptr) {
      clear_off_line(guide->lines.row(row), guide->rays.data(), a.size(), products);
    }
    row_best[row] = offer_row(static_cast<std::int16_t>(row), half_norm(b, row), products, halves, nearest.row.data(),
                              nearest.best.data(), nearest.second.data());
  }

  const auto distance_of = [](std::int16_t gap) { return std::sqrt(2 * static_cast<float>(gap)) / kDescriptorNorm; };
  std::vector<Match> matches;
  for (int column = 0; column < a.size() && b.size() > 0; ++column) {
    const int row = nearest.row[column];
    const float distance = distance_of(nearest.best[column]);
    const float limit = camera_motion.free
                            ? std::min(kMatchLimit, kMostDistanceRatio * distance_of(nearest.second[column]))
                            : kMatchLimit;
    if (nearest.best[column] == row_best[row] && distance < limit) {
      matches.push_back({static_cast<std::uint16_t>(column), static_cast<std::uint16_t>(row), distance});
      row_best[row] = -1;
    }
  }
  return matches;
}

}  // namespace vantage
