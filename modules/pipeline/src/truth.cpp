#include "vantage/pipeline/truth.h"

#include <Eigen/Geometry>
#include <Eigen/SVD>
#include <algorithm>

#include "vantage/core/angles.h"
#include "vantage/core/log.h"
#include "vantage/core/sequences.h"
#include "vantage/io/table_reader.h"
#include "vantage/visibility/model.h"

namespace vantage {
namespace {

std::array<double, 3> on_circle(double degrees) {
  return {std::cos(to_radians(degrees)), std::sin(to_radians(degrees)), 0};
}

Truth read_truth_table(const std::filesystem::path& file) {
  TableReader table(file);
  const auto image = table.find_column("image");
  const auto angle = table.find_column("angle");
  const std::array axes{table.find_column("x"), table.find_column("y"), table.find_column("z")};
  if (!image || (!angle && !(axes[0] && axes[1] && axes[2]))) {
    throw InputError(table.name() + " lacks the columns image and angle, or image, x, y and z");
  }
  Truth truth;
  while (const TableRow* row = table.next()) {
    truth[std::string(row->text(*image))] =
        angle ? on_circle(table.number(*angle))
              : std::array{table.number(*axes[0]), table.number(*axes[1]), table.number(*axes[2])};
  }
  return truth;
}

using Svd = Eigen::JacobiSVD<Eigen::Matrix3d, Eigen::NoQRPreconditioner>;

/// The smallest rotation that makes a ring of viewpoints level. They lie in a plane, at whatever height.
Eigen::Matrix3d levelling_turn(const std::vector<Viewpoint>& ring) {
  const Eigen::Map<const Eigen::Matrix3Xd> points(ring.front().data(), 3, std::ssize(ring));
  const Eigen::Matrix3Xd centred = points.colwise() - points.rowwise().mean();
  const Eigen::Vector3d axis = Svd(centred * centred.transpose(), Eigen::ComputeFullU).matrixU().col(2);
  const Eigen::Vector3d halfway = (Eigen::Vector3d::UnitZ() + (axis.z() < 0 ? -1.0 : 1.0) * axis).normalized();
  return Eigen::Quaterniond(halfway.z(), halfway.y(), -halfway.x(), 0).toRotationMatrix();
}

/// The rotation or reflection that best carries the found viewpoints onto the known ones (orthogonal Procrustes).
Eigen::Matrix3d best_turn(const std::vector<Viewpoint>& found, const std::vector<Viewpoint>& known) {
  Eigen::Matrix3d correlation = Eigen::Matrix3d::Zero();
  for (size_t i = 0; i < found.size(); ++i) {
    correlation += known[i] * found[i].transpose();
  }
  const Svd svd(correlation, Eigen::ComputeFullU | Eigen::ComputeFullV);
  return svd.matrixU() * svd.matrixV().transpose();
}

double mean_degrees_apart(const std::vector<Viewpoint>& found, const std::vector<Viewpoint>& known) {
  double sum = 0;
  for (size_t i = 0; i < found.size(); ++i) {
    sum += std::acos(std::clamp(known[i].dot(found[i]), -1.0, 1.0));
  }
  return to_degrees(sum / static_cast<double>(found.size()));
}

/// The share of the values in the longest subsequence that never falls, from the best start and in either direction.
double share_in_cyclic_order(std::vector<double> values) {
  // A start that is itself in order gives the best result, and among this many one nearly always is.
  constexpr size_t kStarts = 100;
  size_t longest = 0;
  for (int direction = 0; direction < 2; ++direction) {
    for (size_t start = 0; start < values.size(); start += 1 + values.size() / kStarts) {
      std::vector<double> tails;
      for (size_t k = 0; k < values.size(); ++k) {
        const double value = wrap_positive(values[(start + k) % values.size()] - values[start]);
        const auto tail = std::ranges::upper_bound(tails, value);
        if (tail == tails.end()) {
          tails.push_back(value);
        } else {
          *tail = value;
        }
      }
      longest = std::max(longest, tails.size());
    }
    std::ranges::reverse(values);
  }
  return static_cast<double>(longest) / static_cast<double>(values.size());
}

}  // namespace

Truth read_truth(const std::filesystem::path& folder, std::span<const ImageFile> files) {
  if (std::filesystem::is_regular_file(folder / "truth.csv")) {
    try {
      return read_truth_table(folder / "truth.csv");
    } catch (const InputError& error) {
      // No viewpoint depends on it, and it may be some other program's file.
      log_warning(std::string("the true viewpoints are ignored: ") + error.what());
    }
  }
  return truth_in_names(files);
}

Truth truth_in_names(std::span<const ImageFile> files) {
  Truth truth;
  for (const ImageFile& file : files) {
    if (file.true_angle) {
      truth[file.name] = on_circle(*file.true_angle);
    }
  }
  return truth;
}

void compare_with_truth(Result& result, const Truth& truth) {
  const auto true_viewpoint = [&](const ViewResult& view) {
    return Viewpoint(truth.at(view.image).data()).normalized();
  };
  std::vector<Viewpoint> found;
  std::vector<Viewpoint> known;
  for (const ViewResult& view : placed_views(result)) {
    if (truth.contains(view.image)) {
      found.emplace_back(view.viewpoint.data());
      known.push_back(true_viewpoint(view));
    }
  }
  // The truth's own pole may lie anywhere, and azimuths about different poles cannot be compared.
  Eigen::Matrix3d to_common_pole = Eigen::Matrix3d::Identity();
  if (found.size() >= 3) {
    // Neither a circle nor a table of angles says how high the camera was, so only the turns are compared.
    const bool angles_alone = std::ranges::all_of(known, [](const Viewpoint& one) { return one.z() == 0; });
    if (angles_alone || !result.on_sphere) {
      to_common_pole = angles_alone ? to_common_pole : levelling_turn(known);
      found = each_of(found, [](const Viewpoint& one) { return viewpoint_at(azimuth_of(one)); });
      known = each_of(known, [&](const Viewpoint& one) { return viewpoint_at(azimuth_of(to_common_pole * one)); });
    }
    const Eigen::Matrix3d to_result = best_turn(found, known).transpose();
    known = each_of(known, [&](const Viewpoint& one) -> Viewpoint { return to_result * one; });
    result.truth_error = {mean_degrees_apart(found, known),
                          share_in_cyclic_order(each_of(known, [](const Viewpoint& one) { return azimuth_of(one); }))};
    to_common_pole = result.on_sphere ? to_result : to_common_pole;
  }
  for (ViewResult& view : result.views) {
    if (truth.contains(view.image)) {
      view.true_angle = to_degrees(azimuth_of(to_common_pole * true_viewpoint(view)));
    }
  }
}

}  // namespace vantage
