#pragma once

#include <optional>
#include <span>
#include <string>

#include "vantage/viewpoints/verdict.h"
#include "vantage/visibility/model.h"

namespace vantage {

/// Which pixels the keypoints come from.
enum class Resolution {
  kWorking,   ///< The region that moves, at the working size.
  kCloseUp,   ///< The object alone, found by its colours, at the larger size.
  kEnlarged,  ///< The region that moves, at the larger size.
  kScene,     ///< The whole picture with its surroundings, for measuring cameras. They decide the space themselves.
};

/// One way to explain a capture.
struct Proposal {
  Space space = Space::kCircle;
  Resolution resolution = Resolution::kWorking;
  bool in_rows = false;  ///< The sphere at that resolution, with each of its rows as a ring.

  bool operator==(const Proposal&) const = default;
};

/// What a layout shows of the space that it assumed, from the most convincing to the least.
enum class Standing {
  kSoundCameras,  ///< Nearly all views have a measured camera, and nothing speaks against them.
  kSoundRows,     ///< Each row of the sphere holds together as a ring, and the sphere bears them out.
  kSoundSphere,   ///< The views leave the circle, and their rotations agree.
  kWholeRing,     ///< The ring holds together. A box on a turntable can pass for a folded sphere, so this ranks higher.
  kDoubtfulCameras,  ///< Most views have a camera, but many lack one or they hang together weakly.
  kFoldedSphere,     ///< The views leave the circle, but unlike ones lie together.
  kBrokenRing,       ///< The ring jumps, or the camera moves and the ring cannot be measured.
  kFlatSphere,       ///< The views do not leave the circle, or its rows are no rings.
  kFewCameras,       ///< Too few views have a camera to lay out the rest.
};

/// A proposal and how it turned out.
struct Candidate {
  Proposal proposal;
  Standing standing = Standing::kFlatSphere;
  Verdict verdict = Verdict::kFailed;
  bool off_circle = false;  ///< Some views have neighbours in two directions, as on a sphere.
  bool turntable = false;   ///< The ring was measured, and its camera proved to stand still.
  bool has_rows = false;    ///< The views lie on several level rings.
};

/// What is known of a capture before any layout.
struct Prospects {
  std::optional<Space> required;  ///< By the settings.
  bool plainly_sphere = false;    ///< A quick probe found a sphere, so a ring need not be tried first.
  bool spare_pixels = false;      ///< The originals hold more detail than the working size shows.
  bool suits_cameras = false;     ///< They hold enough to measure cameras.
};

/// The cheapest proposal that could beat the best candidate so far, or nothing if none is left.
std::optional<Proposal> propose_candidate(std::span<const Candidate> tried, const Prospects& prospects);

/// The index of the winner: the best standing, then the best verdict, then the later one, which saw more pixels.
int choose_candidate(std::span<const Candidate> tried);

/// A sentence on which part of that rule decided.
std::string explain_choice(std::span<const Candidate> tried);

/// Such as "circle at working size".
std::string proposal_name(const Proposal& proposal);

/// Such as "the ring holds together".
const char* standing_phrase(Standing standing);

}  // namespace vantage
