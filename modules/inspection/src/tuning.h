// The tuned numbers of the pixel check, by its steps. They were chosen on the captures of docs/errors.md. Pixels are
// those of a Texture, and sharpness is the logarithm of a contrast.

#pragma once

#include "vantage/core/angles.h"

namespace vantage {

// Choosing the reference views.

/// Closer views, such as the next frames of a film, are likely to share a defect.
inline constexpr double kLeastReferenceGap = to_radians(1.5);
/// Points in all three pictures. The geometry has five unknowns for each coordinate, so fewer cannot test it.
inline constexpr int kLeastTriples = 6;
/// Ratio of areas. Points along one line fit a plane that squeezes the picture by more than any zoom does.
inline constexpr double kMostSqueeze = 5;

/// The backdrop stands still if two reference views differ by less than this along their borders, in units of detail.
/// Unrelated patterns differ by about 1. The border is so many pixels wide.
inline constexpr double kStillBorder = 0.3;
inline constexpr int kBorderWidth = 8;

// How far the geometry is trusted. Beyond each of these, sound pictures raise alarms more often.

inline constexpr double kTrustedSteps = to_radians(24);  ///< To both reference views together.
inline constexpr double kTrustedTriples = 20;
inline constexpr double kTrustedMisfit = 1.3;  ///< Pixels.
/// The paper's search puts views close together that are far apart, so its steps count as at least this.
inline constexpr double kStepsUnderClusterWords = to_radians(36);

// The depth sweep.

/// Pixels of parallax each way, which is as much as steps of 20° give.
inline constexpr int kMostParallax = 12;
/// Summed detail in a window, about a twenty-fifth of what unrelated patterns give. Plain background stays below it.
inline constexpr int kNoDifference = 40;
/// Grey levels. A smudge keeps a window's brightness to within the first; past the second, the depth is wrong.
inline constexpr float kSameBrightness = 30;
inline constexpr float kOtherBrightness = 70;
/// A window this foreign is covered, and so counts as dull whatever its brightness.
inline constexpr float kCovered = 0.2F;
/// Sharpness of a blank backdrop, and the weight of what appears before a blank or still one: a spout or a handle may
/// have swung there.
inline constexpr float kBlankSharpness = 1;
inline constexpr float kWeightOnBackdrop = 0.6F;
/// Grey levels, and the ratio of exposures beyond which such a place of a reference view is white in the query view.
inline constexpr float kBurntOut = 240;
inline constexpr float kBrighter = 1.05F;
/// The weight of a place outside the query view's matched points, if the camera moved. There the reference views may
/// show a side that has turned away, or a far background that the sweep cannot follow.
inline constexpr float kWeightOffTheObject = 0.35F;
/// Cells. A hole among the points with up to this radius is part of the object, since a defect wipes out its points.
inline constexpr int kLargestHole = 4;

// Local defects. The limits score 1, and about one sound picture in 500 reaches each.

inline constexpr float kDullLimit = 0.58F;     ///< Sharpness.
inline constexpr float kForeignLimit = 0.33F;  ///< As a share of what unrelated patterns differ by.
/// Sharpness that focus and zoom cost a whole picture, which is no smudge.
inline constexpr float kUsualSoftness = 0.3F;
/// The most foreign blots are looked into, if they are this foreign. A copy of a similar side is not much more.
inline constexpr int kMostSuspects = 3;
inline constexpr float kSuspicious = 0.1F;
/// Shares of a peak: where a blot ends, where its outline is drawn, and where it no longer hides features.
inline constexpr float kBlotRim = 0.2F;
inline constexpr float kOutlineRim = 0.3F;
inline constexpr float kHidingRim = 0.15F;

// Judging a foreign blot. Differences are those of a Patch.

/// Pixels. Where the depth was wrong, as at an outline, a reference view shows the patch within this distance.
inline constexpr int kNearbyReach = 14;
/// Differences from the reference views: up to the first they show the patch, and from the second on it is new.
inline constexpr float kFamiliar = 0.35F;
inline constexpr float kNovel = 0.75F;
/// A patch that is less novel than this, from 0 to 1, is not worth the search through the far views.
inline constexpr float kWorthASearch = 0.25F;
/// Pixels about the blot's peak within which features count as kept, and as lost. The latter are placed less surely.
inline constexpr float kKeptWithin = 7;
inline constexpr float kLostWithin = 9;
/// The distance between unit descriptors within which a feature looks the same as in a reference view.
inline constexpr float kSameLook = 0.4F;
/// A defect on the object wipes out features, whereas a glint in the background has none to wipe out. The score is
/// weighed from the first, for none lost, to the second, for that many.
inline constexpr float kWeightIfNoneLost = 0.75F;
inline constexpr float kWeightIfLost = 1.5F;
inline constexpr float kEnoughLost = 2;
/// Each feature that is kept adds this to the score's divisor, since a sound part of the object keeps its own.
inline constexpr float kDoubtPerKept = 0.2F;

// Copies from far views.

/// From this far away the object should look quite different. At most so many views are searched, to bound the time.
inline constexpr double kFarAway = to_radians(40);
inline constexpr int kMostFarViews = 72;
/// The best few places are tried again this many pixels to each side, since a copy need not lie on whole pixels.
inline constexpr int kRefinedPlaces = 3;
inline constexpr float kRefiningStep = 0.4F;
/// By chance some far view beats the reference views by this difference. The rest scores at the first rate, or at the
/// second if the camera stood still and a keypoint within so many pixels was copied too.
inline constexpr float kChanceLead = 0.2F;
inline constexpr float kScorePerLead = 2;
inline constexpr float kScorePerConfirmedLead = 5;
inline constexpr float kCopiedWithin = 12;

// Defects of the whole picture. Each has a limit for a camera that stood still, and a wider one for a camera that came
// nearer or met other light.

struct LimitByCamera {
  float still = 0;
  float moving = 0;
};

/// Sharpness lost against the duller reference view. The first is a blur of about 1.5 pixels in a picture of 640.
inline constexpr LimitByCamera kBlurLimit{0.35F, 0.6F};
/// Radians between colours, at the share of the matched points that follows.
inline constexpr LimitByCamera kColourLimit{0.05F, 0.11F};
inline constexpr double kRecolouredShare = 0.2;
/// The ratio by which the light may change each channel against the others before the object counts as recoloured.
inline constexpr float kMostColourCast = 1.12F;
/// Grey levels. Darker colours than this have hardly any hue.
inline constexpr float kDarkColour = 30;
/// Ratio: the features that the reference views share with each other, over those that the query view shares with one.
inline constexpr LimitByCamera kUnrecognisedLimit{3, 9};
/// Added to the divisor, since so few matches may be found or lost by chance.
inline constexpr int kChanceMatches = 3;

// Scores.

/// Wire frames and wide steps make all views score high. Scores are therefore divided by how far the median of so many
/// of the model's nearest views exceeds the usual, though by no more than the last.
inline constexpr int kPeerViews = 7;
inline constexpr float kUsualScore = 0.45F;
inline constexpr float kMostAllowance = 2.5F;

}  // namespace vantage
