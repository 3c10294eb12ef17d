#include "vantage/cameras/ring_bundle.h"

#include <numeric>

#include "bundle.h"
#include "vantage/core/angles.h"
#include "vantage/core/parallel.h"
#include "vantage/core/sequences.h"
#include "vantage/features/epipolar.h"

namespace vantage {
namespace {

constexpr int kTracksPerCamera = 50;
constexpr int kLongestTrack = 8;
/// How far appearance misjudges one step, and their sum, as shares.
constexpr double kGuessError = 0.25;
constexpr double kTotalGuessError = 0.2;
/// A keypoint stands still if a far view has it within this many crop units, and a track if one in this many of its
/// keypoints do.
constexpr float kStillDistance = 0.03F;
constexpr int kStillTrackRatio = 3;

struct Link {
  Alignment alignment;
  Epipolar epipolar;
};

std::vector<Link> measure_links(const PairGraph& graph, const Chain& chain) {
  return parallel_map(static_cast<int>(chain.views.size()) - 1, [&](int place) {
    const ImageFeatures& a = graph.images()[chain.views[place]];
    const ImageFeatures& b = graph.images()[chain.views[place + 1]];
    Epipolar epipolar = fit_epipolar(a, b, graph.matches(chain.views[place], chain.views[place + 1]));
    return Link{fit_alignment(a, b, epipolar.inliers), std::move(epipolar)};
  });
}

/// The first camera's roll, and the sine of the elevation.
struct Tilt {
  double roll = 0;
  double sine = 0;
};

/// From view to view the picture turns by the camera's roll plus the step times the sine of the elevation, while the
/// epipolar axis turns by the roll alone. So the right sine lines all the axes up.
Tilt find_tilt(const std::vector<Link>& links, const Chain& chain) {
  constexpr int kSines = 45;
  Tilt best;
  double most = -1;
  for (int k = -kSines; k <= kSines; ++k) {
    const double sine = 0.02 * k;
    std::complex<double> sum;
    double roll = 0;
    for (size_t place = 0; place < links.size(); ++place) {
      const Epipolar& epipolar = links[place].epipolar;
      const double curl = sine * chain.steps[place];
      const double trust =
          std::sqrt(epipolar.inliers.size()) * epipolar.parallax / (epipolar.parallax + 4 * epipolar.noise + 1e-6);
      sum += std::polar(trust, 2 * (std::arg(epipolar.axis_a) + curl / 2 - roll));
      roll += std::arg(links[place].alignment.spin) - curl;
    }
    if (const double score = std::abs(sum) * (1 - 0.05 * sine * sine); score > most) {
      most = score;
      best = {std::arg(sum) / 2 + kPi / 2, sine};
    }
  }
  return best;
}

Tilt steady_tilt(const std::vector<Link>& links, const Chain& chain, const CameraMotion& camera_motion) {
  double curl = 0;
  double turn = 0;
  for (size_t place = 0; place < links.size(); ++place) {
    curl += std::arg(links[place].alignment.spin);
    turn += chain.steps[place];
  }
  return {std::arg(camera_motion.drift), std::clamp(curl / turn, -0.9, 0.9)};
}

Bundle first_cameras(const PairGraph& graph, const Chain& chain) {
  const bool steady = graph.camera_motion().fixed;
  const std::vector<Link> links = measure_links(graph, chain);
  const Tilt tilt = steady ? steady_tilt(links, chain, graph.camera_motion()) : find_tilt(links, chain);
  Bundle bundle;
  Camera camera;
  camera << 0, std::asin(tilt.sine), tilt.roll, 0, 0, 0;
  for (size_t place = 0; place < chain.views.size(); ++place) {
    const Point middle = steady ? 0 : graph.images()[chain.views[place]].centroid();
    camera.tail<2>() << middle.real(), middle.imag();
    bundle.cameras.push_back(camera);
    if (place < links.size()) {
      camera[kAzimuth] += chain.steps[place];
      camera[kRoll] += steady ? 0 : std::arg(links[place].alignment.spin) - tilt.sine * chain.steps[place];
    }
  }
  return bundle;
}

std::vector<CameraPrior> chain_priors(const Chain& chain, bool steady) {
  const int count = static_cast<int>(chain.views.size());
  const double total = std::accumulate(chain.steps.begin(), chain.steps.end(), 0.0);
  std::vector<CameraPrior> priors;
  priors.reserve(6 * chain.views.size());
  for (int place = 0; place < count; ++place) {
    priors.push_back({{{place, kLogZoom}}, 0, 0.3});
  }
  for (int place = 0; place < std::ssize(chain.steps); ++place) {
    const int next = (place + 1) % count;
    const auto change = [&](CameraParameter parameter, double target, double deviation) -> CameraPrior& {
      return priors.emplace_back(CameraPrior{{{next, parameter, 1}, {place, parameter, -1}}, target, deviation});
    };
    const double step = chain.steps[place];
    if (chain.closed()) {
      change(kAzimuth, next == 0 ? step - kTurn : step, kGuessError * step);
    } else {
      // The guess says what share of the arc a step has; how long the arc is comes below.
      auto& terms = change(kAzimuth, 0, kGuessError * step).terms;
      terms.insert(terms.end(), {{count - 1, kAzimuth, -step / total}, {0, kAzimuth, step / total}});
    }
    change(kElevation, 0, steady ? 0.002 : 0.01);
    if (steady) {
      change(kRoll, 0, 0.002);
      change(kLogZoom, 0, 0.05);
    }
  }
  if (!chain.closed()) {
    priors.push_back({{{count - 1, kAzimuth, 1}, {0, kAzimuth, -1}}, total, kTotalGuessError * total});
  }
  return priors;
}

/// Per place, which keypoints are found at the same spot in views far along the chain. Highlights, watermarks and the
/// outline of a round object stand still like that, and would shrink every step.
std::vector<std::vector<char>> still_keypoints(PairGraph& graph, const Chain& chain) {
  const int count = static_cast<int>(chain.views.size());
  std::vector<std::vector<char>> still;
  std::vector<ViewPair> far_places;
  std::vector<ViewPair> far_views;
  for (int place = 0; place < count; ++place) {
    still.emplace_back(graph.images()[chain.views[place]].size());
    for (const int ahead : {count / 3, std::max(1, count / 6)}) {
      far_places.push_back({place, (place + ahead) % count});
      far_views.push_back(ViewPair::of(chain.views[place], chain.views[far_places.back().b]));
    }
  }
  graph.add(far_views);
  for (const auto [a, b] : far_places) {
    const auto& in_a = graph.images()[chain.views[a]].keypoints;
    const auto& in_b = graph.images()[chain.views[b]].keypoints;
    for (const Match& match : graph.matches(chain.views[a], chain.views[b])) {
      if (std::abs(in_a[match.a].at - in_b[match.b].at) < kStillDistance) {
        still[a][match.a] = still[b][match.b] = 1;
      }
    }
  }
  return still;
}

/// The tracks of the chain, with places for views. They are cut short, because a long track drifts over the surface,
/// and the longest are highlights and outlines that do not turn with it at all.
std::vector<Track> chain_tracks(PairGraph& graph, const Chain& chain, std::span<const std::vector<char>> still) {
  const std::vector<int> places = places_in(chain.views, graph.views());
  std::vector<Track> pieces;
  for (Track& track : build_tracks(graph, pairs_along(chain.views, 1, chain.closed()))) {
    for (TrackElement& sighting : track) {
      sighting.view = places[sighting.view];
    }
    std::ranges::sort(track, {}, &TrackElement::view);
    if (std::ranges::count_if(track, [&](const TrackElement& one) { return still[one.view][one.keypoint] != 0; }) *
            kStillTrackRatio >
        std::ssize(track)) {
      continue;
    }
    const auto length = std::ssize(track);
    const auto parts = (length + kLongestTrack - 1) / kLongestTrack;
    for (int part = 0; part < parts; ++part) {
      pieces.emplace_back(track.begin() + part * length / parts, track.begin() + (part + 1) * length / parts);
    }
  }
  std::ranges::stable_sort(pieces, std::greater(), &Track::size);
  return thin_tracks(std::move(pieces), static_cast<int>(chain.views.size()), kTracksPerCamera);
}

}  // namespace

ChainFit fit_chain(PairGraph& graph, const Chain& chain) {
  const auto still = still_keypoints(graph, chain);
  const std::vector<Track> tracks = chain_tracks(graph, chain, still);
  std::vector<const ImageFeatures*> images;
  for (const int view : chain.views) {
    images.push_back(&graph.images()[view]);
  }
  Bundle bundle = first_cameras(graph, chain);
  const BundleReport report = adjust_bundle(bundle, images, tracks, chain_priors(chain, graph.camera_motion().fixed));

  // Rolling every camera half a turn and going round the other way gives the same pictures. Take the one in which most
  // are upright or, failing that, have their top to the right.
  double upright = 0;
  for (const Camera& camera : bundle.cameras) {
    upright += std::cos(camera[kRoll] - kPi / 4);
  }
  ChainFit fit;
  fit.backwards = (report.nearness < 0) != (upright < 0);
  for (const Camera& camera : bundle.cameras) {
    fit.rolls.push_back(wrap_signed(camera[kRoll] + (upright < 0 ? kPi : 0)));
  }
  for (size_t place = 0; place < chain.steps.size(); ++place) {
    const size_t next = (place + 1) % chain.views.size();
    fit.steps.push_back(bundle.cameras[next][kAzimuth] - bundle.cameras[place][kAzimuth] + (next == 0 ? kTurn : 0));
    double& support = fit.supports.emplace_back();
    for (const Match& match : graph.rigid_matches(chain.views[place], chain.views[next])) {
      support += still[place][match.a] + still[next][match.b] == 0 ? match.quality() : 0;
    }
  }
  fit.turntable = turntable_of(bundle);
  return fit;
}

}  // namespace vantage
