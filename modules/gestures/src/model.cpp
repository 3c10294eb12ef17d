#include "vantage/gestures/model.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>

#include "vantage/correspondence/joint.h"
#include "vantage/io/model_file.h"

namespace vantage {
namespace {

constexpr std::string_view kGestureModelKind = "gesture";
constexpr int kGestureModelVersion = 1;
// Normalised points are of the order of 1, so a value past these cannot have come from training.
constexpr double kLargestParameter = 1e3;
constexpr double kLeastFloor = 1e-5;

std::vector<double> bounded_array(const ModelFile& file, const std::string& key, std::optional<size_t> count,
                                  double least = -kLargestParameter, double most = kLargestParameter) {
  std::vector<double> values = file.array<double>(key, count);
  if (std::ranges::any_of(values, [&](double value) { return value < least || value > most; })) {
    throw file.damaged(key + " is out of range");
  }
  return values;
}

void store_bases(const GbfNetwork& network, ModelFile& file) {
  std::vector<double> log_weights;
  std::vector<double> means;
  std::vector<double> covariances;
  std::vector<double> presences;
  for (const Basis& basis : network.bases) {
    log_weights.push_back(basis.log_weight);
    means.insert(means.end(), basis.mean.begin(), basis.mean.end());
    presences.insert(presences.end(), basis.presence.begin(), basis.presence.end());
    const Eigen::VectorXd spread = network.covariance == Covariance::kFull
                                       ? Eigen::VectorXd(basis.covariance.reshaped())
                                       : Eigen::VectorXd(basis.covariance.diagonal());
    covariances.insert(covariances.end(), spread.begin(), spread.end());
  }
  file.set_array("log_weights", log_weights);
  file.set_array("means", means);
  file.set_array("covariances", covariances);
  file.set_array("presences", presences);
}

std::vector<Basis> restore_bases(const ModelFile& file, const FeatureLayout& layout, bool full) {
  const std::vector<double> log_weights = bounded_array(file, "log_weights", std::nullopt);
  const size_t count = log_weights.size();
  const int size = layout.size();
  const int spread_size = full ? size * size : size;
  const int presence_size = full ? 0 : layout.slots;
  const std::vector<double> means = bounded_array(file, "means", count * size);
  const std::vector<double> covariances = bounded_array(file, "covariances", count * spread_size);
  const std::vector<double> presences = bounded_array(file, "presences", count * presence_size, 1e-9, 1 - 1e-9);
  std::vector<Basis> bases;
  for (size_t j = 0; j < count; ++j) {
    const Eigen::VectorXd spread = Eigen::VectorXd::Map(covariances.data() + j * spread_size, spread_size);
    const Eigen::MatrixXd covariance =
        full ? Eigen::MatrixXd(spread.reshaped(size, size)) : Eigen::MatrixXd(spread.asDiagonal());
    const Eigen::MatrixXd above_floor = covariance - kLeastFloor * kLeastFloor * Eigen::MatrixXd::Identity(size, size);
    if (Eigen::LLT<Eigen::MatrixXd>(above_floor).info() != Eigen::Success) {
      throw file.damaged("a covariance is not positive definite");
    }
    bases.push_back({log_weights[j], Eigen::VectorXd::Map(means.data() + j * size, size), covariance,
                     Eigen::VectorXd::Map(presences.data() + j * presence_size, presence_size)});
  }
  return bases;
}

GbfNetwork restore_network(const ModelFile& file, const GestureNames& names) {
  const bool full = file.integer("full_covariance", 0, 1) == 1;
  if (names.slots.empty() || std::ssize(names.slots) > (full ? kMaxJointSlots : kMaxMatchedPoints)) {
    throw file.damaged("its number of points is out of range");
  }
  GbfNetwork network;
  network.covariance = full ? Covariance::kFull : Covariance::kDiagonal;
  network.layout = gesture_layout(names, network.covariance);
  network.tail = bounded_array(file, "tail", 1, 1).front();
  network.bases = restore_bases(file, network.layout, full);
  const std::vector<double> outputs = bounded_array(file, "outputs", names.labels.size() * network.bases.size(), 0, 1);
  if (outputs.empty()) {
    throw file.damaged("it has no classes");
  }
  network.outputs = Eigen::MatrixXd::Map(outputs.data(), std::ssize(names.labels), std::ssize(network.bases));
  return network;
}

}  // namespace

FeatureLayout gesture_layout(const GestureNames& names, Covariance covariance) {
  const int direction = names.wrist.empty() ? 0 : names.axes;
  return {static_cast<int>(names.slots.size()), names.axes, direction + (covariance == Covariance::kDiagonal ? 1 : 0)};
}

int GestureModel::pattern(int points, bool has_wrist) const {
  return network.covariance == Covariance::kFull ? 2 * points + static_cast<int>(has_wrist) : 0;
}

std::string gesture_model_bytes(const GestureModel& model) {
  ModelFile file(std::string(kGestureModelKind), kGestureModelVersion);
  file.set_number("axes", model.names.axes);
  file.set_text("wrist", model.names.wrist);
  file.set_texts("slots", model.names.slots);
  file.set_texts("labels", model.names.labels);
  file.set_number("pole", model.pole);
  file.set_number("mirror", static_cast<int>(model.mirror));
  file.set_number("floor", model.floor);
  file.set_array("least_fits", model.least_fits);
  file.set_number("full_covariance", static_cast<int>(model.network.covariance == Covariance::kFull));
  file.set_number("tail", model.network.tail);
  file.set_array("outputs", model.network.outputs);
  store_bases(model.network, file);
  return file.bytes();
}

GestureModel load_gesture_model(const std::filesystem::path& file) {
  const ModelFile saved = ModelFile::load(file, kGestureModelKind, kGestureModelVersion);
  GestureModel model;
  model.names = {saved.integer("axes", 2, 3), saved.text("wrist"), saved.texts("slots"), saved.texts("labels")};
  model.network = restore_network(saved, model.names);
  model.pole = saved.integer("pole", model.names.axes == 2 ? 2 : 0, 2);
  model.mirror = saved.integer("mirror", 0, 1) == 1;
  model.floor = bounded_array(saved, "floor", 1, kLeastFloor).front();
  model.least_fits = saved.array<double>("least_fits", model.pattern_count());
  return model;
}

}  // namespace vantage
