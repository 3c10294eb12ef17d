#include "vantage/experiments/coil/experiment.h"

#include <fmt/format.h>

#include <algorithm>

#include "figures.h"
#include "protocol.h"
#include "vantage/core/error.h"
#include "vantage/core/parallel.h"
#include "vantage/core/progress.h"
#include "vantage/core/random.h"
#include "vantage/core/sequences.h"
#include "vantage/experiments/papers.h"
#include "vantage/images/encode.h"

namespace vantage {
namespace {

constexpr std::array kComparedVariants{kPaperVariant, kDefaultVariant};
/// Random orders per object; their mean is steady to about a tenth of a per cent.
constexpr int kShuffles = 100;
/// How we read the paper's "only a few images": at most this share of the views is out of order.
constexpr double kFewViews = 0.1;

constexpr std::string_view kCoilCitation =
    "The photographs are from the Columbia Object Image Library of Nene, Nayar and Murase, or "
    "from a folder that is named in the same way.";

/// Every object under every variant.
class Trials {
 public:
  Trials(const std::vector<ImageFile>& files, const Config& config, const CoilOptions& coil,
         const std::filesystem::path& paper_config)
      : objects(config.capture.objects.empty() ? coil_objects(files) : config.capture.objects),
        variants(variants_of(config, coil, paper_config)),
        sheet_objects(those_present(coil.sheets)),
        feature_object(those_present({coil.feature_object}).front()) {
    const int count = static_cast<int>(objects.size() * variants.size());
    Progress progress("Runs", count);
    trials_ = parallel_map(count, [&](int i) {
      const int object = objects[i / variants.size()];
      const int variant = i % static_cast<int>(variants.size());
      CoilTrial trial = run_protocol(files, object, variants[variant].config, coil);
      if (variant == kDefaultVariant && !trial.refusal.empty()) {
        throw InputError(fmt::format("object {}: {}", object, trial.refusal));
      }
      if (variant > kDefaultVariant || (object != feature_object && std::ranges::count(sheet_objects, object) == 0)) {
        trial.result = {};
      }
      progress.advance();
      return trial;
    });
    shuffles = parallel_map(static_cast<int>(objects.size()) * kShuffles, [&](int i) {
      return shuffled_trial(files, objects[i / kShuffles], config, i % kShuffles);
    });
  }

  [[nodiscard]] const CoilTrial& at(int object, int variant) const {
    return trials_[(std::ranges::find(objects, object) - objects.begin()) * variants.size() + variant];
  }

  std::vector<int> objects;
  std::vector<Variant> variants;
  std::vector<int> sheet_objects;
  int feature_object;
  std::vector<CoilTrial> shuffles;

 private:
  /// The first object stands in if none of them is.
  [[nodiscard]] std::vector<int> those_present(const std::vector<int>& wanted) const {
    std::vector<int> present;
    for (const int object : wanted) {
      if (std::ranges::count(objects, object) > 0 && std::ranges::count(present, object) == 0) {
        present.push_back(object);
      }
    }
    return present.empty() ? std::vector{objects.front()} : present;
  }

  std::vector<CoilTrial> trials_;
};

std::string degrees_text(std::optional<double> degrees) { return degrees ? fmt::format("{:.1f}", *degrees) : ""; }

/// Sums over trials.
struct CoilTotals {
  int exact = 0;
  int measured = 0;
  double views = 0;
  double placed = 0;
  double in_order = 0;
  double degrees = 0;

  void add(const CoilTrial& trial) {
    exact += trial.exact() ? 1 : 0;
    measured += trial.mean_degrees ? 1 : 0;
    views += trial.views;
    placed += trial.placed;
    in_order += trial.in_order;
    degrees += trial.mean_degrees.value_or(0);
  }

  [[nodiscard]] double percent_in_order() const { return 100 * in_order / views; }

  /// `repeats` is the number of trials per object.
  [[nodiscard]] std::vector<std::string> row(const std::string& name, const std::string& settings,
                                             const std::string& inexact, double repeats) const {
    return {name,
            fmt::format("{:g}", exact / repeats),
            fmt::format("{:.1f}", percent_in_order()),
            fmt::format("{:.1f}", 100 * placed / views),
            degrees_text(measured > 0 ? std::optional(degrees / measured) : std::nullopt),
            inexact,
            settings};
  }
};

CoilTotals totals_of(const Trials& trials, int variant) {
  CoilTotals totals;
  for (const int object : trials.objects) {
    totals.add(trials.at(object, variant));
  }
  return totals;
}

CoilTotals chance_totals(const Trials& trials) {
  CoilTotals totals;
  for (const CoilTrial& trial : trials.shuffles) {
    totals.add(trial);
  }
  return totals;
}

/// The variants of our version of the paper's method, or else those of the default.
Table totals_table(const Trials& trials, bool follows_paper) {
  Table table{{"method", "exact objects", "% in order", "% placed", "degrees off", "objects not exact", "settings"}};
  for (int index = 0; index < std::ssize(trials.variants); ++index) {
    if (const Variant& variant = trials.variants[index]; variant.follows_paper == follows_paper) {
      std::vector<int> inexact = trials.objects;
      std::erase_if(inexact, [&](int object) { return trials.at(object, index).exact(); });
      const std::string names = inexact == trials.objects ? "all" : fmt::to_string(fmt::join(inexact, " "));
      table.rows.push_back(totals_of(trials, index).row(variant.name, variant.settings, names, 1));
    }
  }
  return table;
}

Table methods_table(const Trials& trials) {
  Table table = totals_table(trials, true);
  table.rows.push_back(chance_totals(trials).row("chance", "", "", kShuffles));
  return table;
}

Table objects_table(const Trials& trials) {
  Table table{{"object", "views", "visibility alone in order", "default in order", "visibility alone degrees off",
               "default degrees off"}};
  for (const int object : trials.objects) {
    const CoilTrial& paper = trials.at(object, kPaperVariant);
    const CoilTrial& ours = trials.at(object, kDefaultVariant);
    table.rows.push_back({std::to_string(object), std::to_string(ours.views), std::to_string(paper.in_order),
                          std::to_string(ours.in_order), degrees_text(paper.mean_degrees),
                          degrees_text(ours.mean_degrees)});
  }
  return table;
}

PaperClaim order_claim(const Trials& trials) {
  std::vector<std::string> shown;
  bool met = true;
  for (const int object : trials.sheet_objects) {
    const CoilTrial& trial = trials.at(object, kPaperVariant);
    shown.push_back(fmt::format("{} of {} views of object {}", trial.in_order, trial.views, object));
    met = met && trial.views - trial.in_order <= kFewViews * trial.views;
  }
  return {
      "Section 6, Figure 4",
      "In both cases the order we recover is very good. There are only a few images that are slightly out of order.",
      fmt::format("Visibility alone puts {} in order. We take “a few” as at most {:g}%. Over all {} objects, of "
                  "which the paper shows two, it puts {:.1f}% in order and the default {:.1f}%.",
                  fmt::join(shown, " and "), 100 * kFewViews, trials.objects.size(),
                  totals_of(trials, kPaperVariant).percent_in_order(),
                  totals_of(trials, kDefaultVariant).percent_in_order()),
      fmt::format("{:.1f}% of the views are in order.", chance_totals(trials).percent_in_order()), met};
}

std::string percent_of(int part, int whole) { return whole > 0 ? fmt::format("{:.1f}", 100.0 * part / whole) : ""; }

Table flags_table(const Trials& trials) {
  Table table{{"method", "detections", "flagged", "% of flagged confirmed", "% by chance", "% of far ones flagged"}};
  for (const int variant : kComparedVariants) {
    FlagCounts counts;
    for (const int object : trials.objects) {
      counts += trials.at(object, variant).flags;
    }
    const auto [detections, far, flagged, flagged_far] = counts;
    table.rows.push_back({trials.variants[variant].name, std::to_string(detections), std::to_string(flagged),
                          percent_of(flagged_far, flagged), percent_of(far, detections), percent_of(flagged_far, far)});
  }
  return table;
}

PaperClaim feature_claim(const Trials& trials) {
  const auto [detections, far, flagged, flagged_far] = trials.at(trials.feature_object, kPaperVariant).flags;
  return {
      "Section 6, Figure 5",
      "The visibility model correctly identifies an image where the feature was not detected even though the back "
      "of the cat is visible, and several images where the feature was detected even though the back is not "
      "visible.",
      fmt::format("With visibility alone, {} detections of object {} are flagged as spurious, and the true angles put "
                  "{} of them on the far half of the turn. We take “correctly” as more than half.",
                  flagged, trials.feature_object, flagged_far),
      fmt::format("{}% of all its detections lie there.", percent_of(far, detections)), 2 * flagged_far > flagged};
}

std::string picture_name(std::string_view figure, int variant) {
  return fmt::format("coil_{}_{}.jpg", figure, variant == kPaperVariant ? "visibility_alone" : "default");
}

void add_contact_sheets(const Trials& trials, Page& page) {
  page.add_subsection("Our version of Figure 4: the views in recovered order");
  page.add_paragraph(
      "Read row by row. A label is the true angle in degrees, with a star if the model was built from that view. An "
      "order may start anywhere and run either way. In COIL-20 the paper's duck is object 1 and its cat is object 4.");
  for (const int object : trials.sheet_objects) {
    for (const int variant : kComparedVariants) {
      const CoilTrial& trial = trials.at(object, variant);
      page.add_picture(picture_name(fmt::format("order_obj{}", object), variant),
                       fmt::format("Object {}, {}: {} of {} views placed, {} in order.", object,
                                   trials.variants[variant].name, trial.placed, trial.views, trial.in_order),
                       encode_jpeg(contact_sheet(trial.result)));
    }
  }
}

void add_feature_sheets(const Trials& trials, Page& page) {
  page.add_subsection("Our version of Figure 5: one feature's misses and false detections");
  page.add_paragraph(
      "The model alone sorts a feature's views into three rows: correct, missed (the ring is where it was expected) "
      "and spurious. The true angles only choose which feature to show. They confirm a feature if its correct "
      "detections keep to one place on one side of the object, a miss lies between two of them, and at least two "
      "spurious detections lie on the far half of the turn. A row shows at most six views.");
  for (const int variant : kComparedVariants) {
    const Result& result = trials.at(trials.feature_object, variant).result;
    const std::string subject = fmt::format("Object {}, {}", trials.feature_object, trials.variants[variant].name);
    const std::vector<FeatureCase> confirmed = confirmed_features(result);
    if (confirmed.empty()) {
      page.add_paragraph(subject + ": no feature has both a confirmed miss and two confirmed false detections.");
      continue;
    }
    const FeatureCase& found = confirmed.front();
    page.add_picture(picture_name("feature", variant),
                     fmt::format("{}: feature {}, with {} correct, {} missed ({} confirmed) and {} spurious ({} "
                                 "confirmed).",
                                 subject, result.features[found.feature].name, found.correct.size(),
                                 found.missed.size(), found.true_misses, found.spurious.size(), found.true_spurious),
                     encode_jpeg(feature_sheet(result, found)));
  }
}

void add_coil_terms(Page& page) {
  page.add_terms(
      {{"COIL", "The Columbia Object Image Library: objects photographed on a turntable."},
       {"SIFT", "The scale-invariant feature transform, which finds keypoints and describes the patch round each."},
       {"word, feature", "A cluster of SIFT descriptors. An image detects the word if it has such a keypoint."},
       {"arc, cell",
        "A feature is visible from one arc of the circle of viewpoints. The ends of all arcs cut it into cells."},
       {"visibility alone",
        "Our version of the paper's method (paper.yaml): k-means words, a local search on the matrix of which view "
        "detects which word, and placing by cell. Our choices, beyond the paper's text, are one word per three "
        "keypoints, faint and upright keypoints, moves that refit the arcs, a lower price for a miss than for a false "
        "detection, and arcs that overlap a little."},
       {"literal alternation", "The search of section 5.1, which fits the arcs and moves the views in turns."},
       {"default",
        "Vantage's own method. Its words are tracks of keypoints, and its search and placing also use the direction "
        "of motion, the outline, colour and the agreement of blocks of pixels."},
       {"chance", fmt::format("The mean of {} random orders per object.", kShuffles)},
       {"in order", "The views in the longest sequence that follows the true cyclic order, in either direction."},
       {"exact", "An object with all of its views in order."},
       {"degrees off", "The mean error of the placed views after the best rotation or reflection."}});
}

}  // namespace

void add_coil_experiment(const Config& config, const CoilOptions& coil, const std::filesystem::path& paper_config,
                         Page& page) {
  const std::filesystem::path folder = image_folder(config);
  const std::vector<ImageFile> files = list_images(folder, {.masks = config.capture.masks});
  if (coil_objects(files).empty()) {
    throw InputError(folder.string() + " is not a COIL-style folder: every image must be named like obj4__35.png");
  }
  const Trials trials(files, config, coil, paper_config);

  page.add_section("Viewpoints from photographs of COIL objects");
  page.add_citation(kVisibilityPaper);
  page.add_paragraph(fmt::format(
      "This repeats section 6 on {} objects. For each, a model is built from one in {} of the views, with no knowledge "
      "of their order, and then every view is placed in it on its own. The paper shows pictures and gives no scores, "
      "so every number here is ours. Our constants were chosen with the objects of COIL-20 in view. {}",
      trials.objects.size(), coil.training_every, kCoilCitation));
  add_coil_terms(page);
  page.add_claims("coil_claims", {order_claim(trials), feature_claim(trials)});
  add_contact_sheets(trials, page);
  add_feature_sheets(trials, page);
  page.add_table(
      "coil_flags",
      "Figure 5 as a measurement, over all objects. The true angles confirm a spurious detection if they put "
      "it more than 90° from where its feature is detected most. Chance is that share among all detections.",
      flags_table(trials));
  page.add_subsection("Our runs of the paper's method");
  page.add_table("coil_methods", "Visibility alone, then with our choices undone, and chance.", methods_table(trials));
  page.add_subsection("What each stage of the default is worth");
  page.add_table("coil_changes", "The default, then without some of its stages.", totals_table(trials, false));
  page.add_subsection("Each object");
  page.add_table("coil_objects", "Views in order, and degrees off.", objects_table(trials));
}

}  // namespace vantage
