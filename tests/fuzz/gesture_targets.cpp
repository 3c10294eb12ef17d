#include "gesture_targets.h"

#include <sstream>

#include "inputs.h"
#include "vantage/gestures/examples.h"
#include "vantage/gestures/prediction.h"

namespace vantage {

void fuzz_examples(const std::string& bytes) { read_gesture_examples(kScratch.write("e.csv", bytes), "wrist"); }

void fuzz_points(const std::string& bytes) {
  static const GestureRecognizer recognizer(load_gesture_model("fixtures/hands.vantage"));
  std::ostringstream out;
  predict_gestures(recognizer, kScratch.write("p.csv", bytes), bytes.size() % 2 == 0, out);
}

void fuzz_gesture_model(const std::string& bytes) {
  const GestureRecognizer recognizer(load_gesture_model(sealed(bytes)));
  std::ostringstream out;
  predict_gestures(recognizer, "fixtures/points.csv", true, out);
}

}  // namespace vantage
