#include "vantage/pipeline/truth.h"

#include <Eigen/SVD>
#include <algorithm>

#include "vantage/core/angles.h"
#include "vantage/core/log.h"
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

/// The rotation or reflection that best carries the found viewpoints onto the known ones (orthogonal Procrustes).
Eigen::Matrix3d best_turn(const std::vector<Viewpoint>& found, const std::vector<Viewpoint>& known) {
  Eigen::Matrix3d correlation = Eigen::Matrix3d::Zero();
  for (size_t i = 0; i < found.size(); ++i) {
    correlation += known[i] * found[i].transpose();
  }
  const Eigen::JacobiSVD<Eigen::Matrix3d, Eigen::NoQRPreconditioner> svd(correlation,
                                                                         Eigen::ComputeFullU | Eigen::ComputeFullV);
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
  std::vector<Viewpoint> found;
  std::vector<Viewpoint> known;
  std::vector<double> azimuths;
  for (ViewResult& view : result.views) {
    const auto entry = truth.find(view.image);
    if (entry == truth.end()) {
      continue;
    }
    const Viewpoint viewpoint = Viewpoint(entry->second.data()).normalized();
    view.true_angle = to_degrees(azimuth_of(viewpoint));
    if (view.placed()) {
      found.emplace_back(view.viewpoint.data());
      known.push_back(viewpoint);
      azimuths.push_back(azimuth_of(viewpoint));
    }
  }
  if (found.size() < 3) {
    return;
  }
  // Angles alone say nothing of the height of a row.
  if (std::ranges::all_of(known, [](const Viewpoint& viewpoint) { return viewpoint.z() == 0; })) {
    std::ranges::transform(found, found.begin(), [](const Viewpoint& one) { return viewpoint_at(azimuth_of(one)); });
  }
  const Eigen::Matrix3d turn = best_turn(found, known);
  for (Viewpoint& viewpoint : known) {
    viewpoint = turn.transpose() * viewpoint;
  }
  result.truth_error = {mean_degrees_apart(found, known), share_in_cyclic_order(azimuths)};
  if (result.on_sphere) {
    // The truth's own pole may lie anywhere, and azimuths about different poles cannot be compared.
    for (ViewResult& view : result.views) {
      if (view.true_angle) {
        view.true_angle = to_degrees(azimuth_of(turn.transpose() * Viewpoint(truth.at(view.image).data())));
      }
    }
  }
}

}  // namespace vantage
