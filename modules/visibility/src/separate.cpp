#include "separate.h"

#include <algorithm>
#include <cmath>

namespace vantage {
namespace {

/// An entry whose viewpoint lies near its feature's edge, or on the wrong side of it.
struct Contact {
  int view;
  int feature;
  double sign;
};

std::vector<Contact> find_contacts(const VisibilityModel& model, const SignMatrix& matrix, double band) {
  std::vector<Contact> contacts;
  for (int i = 0; i < matrix.views(); ++i) {
    for (int j = 0; j < matrix.features(); ++j) {
      const double sign = 2 * static_cast<int>(matrix.get(i, j)) - 1;
      if (sign * (model.viewpoints[i].dot(model.features[j].normal) - model.features[j].threshold) < band) {
        contacts.push_back({i, j, sign});
      }
    }
  }
  return contacts;
}

/// One pass of the relaxation method for inequalities: each that fails is made to hold, with some overshoot, by the
/// shortest move of its viewpoint and its feature. Returns how many entries were wrong.
int relax(VisibilityModel& model, const std::vector<Contact>& contacts, double margin) {
  constexpr double kOvershoot = 1.9;
  int wrong = 0;
  for (const auto& [view, index, sign] : contacts) {
    Viewpoint& v = model.viewpoints[view];
    HalfSpace& feature = model.features[index];
    const double dot = v.dot(feature.normal);
    const double slack = sign * (dot - feature.threshold);
    if (slack < margin) {
      wrong += static_cast<int>(slack <= 0);
      const double sine_squared = std::max(1 - dot * dot, 1e-4);
      const double step = sign * kOvershoot * std::min(margin - slack, 0.05) / (3 * sine_squared);
      const Viewpoint old = v;
      v = (v + step * (feature.normal - dot * v)).normalized();
      feature.normal = (feature.normal + step * (old - dot * feature.normal)).normalized();
      feature.threshold -= step * sine_squared;
    }
  }
  return wrong;
}

}  // namespace

std::optional<VisibilityModel> separate(VisibilityModel model, const SignMatrix& matrix) {
  // The more edges and viewpoints, the narrower the room between them.
  const double room = 1.0 / std::max(matrix.views(), matrix.features());
  double margin = 0.02 * room;
  for (int round = 0; round < 20; ++round, margin *= 0.7) {
    const std::vector<Contact> contacts = find_contacts(model, matrix, 5 * room);
    for (int pass = 0; pass < 200 && relax(model, contacts, margin) > 0; ++pass) {
    }
    if (predict(model) == matrix) {
      return model;
    }
  }
  return std::nullopt;
}

}  // namespace vantage
