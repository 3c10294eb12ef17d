#include "sections.h"

namespace vantage {

void matrix_keys(Schema& schema, Config& config) {
  Schema& fit = schema.section("fit", "Fitting a visibility model to a noisy sign matrix");
  fit.add_choice("method", config.fit.method, {{"default", FitMethod::kDefault}, {"paper", FitMethod::kPaper}},
                 "Posterior sampling from a spectral start, or the local search of section 5.1");
  fit.add("effort", config.fit.effort, {0.1, 100}, "Scales the default search's number of sweeps");
  fit.add("average", config.fit.average,
          "Aim at the noise-free matrix; if false, at the least Hamming distance to the input");
  fit.add("max_rounds", config.fit.max_rounds, {1, 10000}, "The most rounds of the paper's search");
  fit.add("perceptron_epochs", config.fit.perceptron_epochs, {1, 1000},
          "Its passes over the views, per feature and round");
  fit.add("viewpoint_samples", config.fit.viewpoint_samples, {1, 20000}, "Its random viewpoints per round");

  Schema& synthetic = schema.section("synthetic", "`vantage reproduce synthetic`");
  synthetic.add("views", config.synthetic.views, {1, 20000}, "The numbers of views, with a plot for each");
  synthetic.add("features", config.synthetic.features, {1, 20000}, "The number of features");
  synthetic.add("noise", config.synthetic.noise, {0, 0.5}, "The probabilities with which entries are flipped");
  synthetic.add("trials", config.synthetic.trials, {1, 1000}, "Random matrices per point");
  synthetic.add("least_radius", config.synthetic.least_radius, {0, 180},
                "Degrees from the centre to the edge of the smallest arc or disc");
  synthetic.add("most_radius", config.synthetic.most_radius, {0, 180}, "The same for the largest");
}

}  // namespace vantage
