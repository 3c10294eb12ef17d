#pragma once

#include <string>

namespace vantage {

void fuzz_examples(const std::string& bytes);
void fuzz_points(const std::string& bytes);
void fuzz_gesture_model(const std::string& bytes);

}  // namespace vantage
