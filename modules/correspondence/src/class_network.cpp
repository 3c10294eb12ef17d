#include "class_network.h"

#include <cmath>

namespace vantage {

void set_class_bases(GbfNetwork& network, const std::vector<std::vector<Basis>>& classes) {
  network.bases.clear();
  for (const std::vector<Basis>& bases : classes) {
    network.bases.insert(network.bases.end(), bases.begin(), bases.end());
  }
  network.outputs = Eigen::MatrixXd::Zero(std::ssize(classes), std::ssize(network.bases));
  for (int label = 0, j = 0; label < std::ssize(classes); ++label) {
    for (size_t k = 0; k < classes[label].size(); ++k, ++j) {
      network.outputs(label, j) = 1;
      network.bases[j].log_weight -= std::log(classes.size());
    }
  }
}

}  // namespace vantage
