// Prints the photographs of a folder in the order of their viewpoints.
#include <vantage/pipeline/analyse.h>

#include <iostream>

int main(int argc, char** argv) {
  try {
    const auto files = vantage::list_images(argc > 1 ? argv[1] : ".");
    const vantage::Result result = vantage::analyse_capture(files, vantage::Config()).result;
    for (const vantage::ViewResult& view : result.views) {
      if (view.placed()) {
        std::cout << view.image << ' ' << view.angle << '\n';
      }
    }
    return result.verdict == vantage::Verdict::kFailed ? 1 : 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
