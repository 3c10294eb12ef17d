#pragma once

#include <functional>

#include "vantage/viewpoints/step_model.h"

namespace vantage {

/// A view of a ring, compared with a new picture.
struct Comparison {
  int place = 0;
  float width = 0;  ///< Of the step between them.
  float similarity = 0;
  std::vector<Match> matches;  ///< The view is picture a.
};

/// Where a picture belongs in a ring.
struct Insertion {
  int after = 0;              ///< It lies on the link from this place to the next,
  double share = 0;           ///< this far along. Below 0 or above 1 past the ends of an open arc.
  double margin = 1;          ///< How much more the best place elsewhere costs.
  bool past_the_end = false;  ///< It lies more than a step beyond an end of an open arc, and how far is a guess.
};

/// Compares new pictures with the views of a finished ring. All that it is given must outlive it.
class Inserter {
 public:
  Inserter(std::span<const ImageFeatures> images, std::span<const int> order, const StepModel& model, bool closed);

  /// With the given views and their neighbours in the ring, narrowest step first.
  [[nodiscard]] std::vector<Comparison> compare(const ImageFeatures& picture, std::span<const int> views) const;
  /// Whether the picture is about as close to its nearest view as that view is to its own neighbours.
  [[nodiscard]] bool is_related(const Comparison& nearest) const;
  /// `cell_cost` says for the link after a place what the visibility model has against it.
  [[nodiscard]] Insertion insert(const ImageFeatures& picture, std::span<const Comparison> comparisons,
                                 const std::function<double(int)>& cell_cost) const;

 private:
  [[nodiscard]] Comparison compare_one(int place, const ImageFeatures& picture) const;
  [[nodiscard]] double share_along(const ImageFeatures& picture, const Comparison& before,
                                   const Comparison& after) const;
  [[nodiscard]] int next(int place) const { return (place + 1) % static_cast<int>(order_.size()); }

  std::span<const ImageFeatures> images_;
  std::span<const int> order_;
  const StepModel& model_;
  bool closed_;
  std::vector<int> places_;        ///< Per id.
  std::vector<Comparison> links_;  ///< Each view with the next.
  float usual_width_ = 0;
};

}  // namespace vantage
