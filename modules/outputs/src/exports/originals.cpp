#include "vantage/outputs/exports/originals.h"

#include <fmt/format.h>

#include "vantage/core/error.h"

namespace vantage {
namespace {

ImageFile original_file(const Result& result, const ViewResult& view) {
  if (!view.source.pixels.empty()) {
    return view.source;
  }
  const std::filesystem::path name = std::filesystem::path(view.image).lexically_normal();
  if (name.empty() || name.is_absolute() || *name.begin() == "..") {
    throw InputError(fmt::format("views.csv names {}, which is outside the image folder", view.image));
  }
  ImageFile file = view.source.path.empty() ? ImageFile{view.image, result.image_folder / name} : view.source;
  if (!std::filesystem::is_regular_file(file.path)) {
    throw InputError(fmt::format("{} is missing; if the images have moved, give --images", file.path.string()));
  }
  return file;
}

LoadedImage load_as_placed(const Result& result, const ViewResult& view, const ImageFile& file, int wanted_side) {
  const std::filesystem::path path = result.image_folder / view.image;
  LoadedImage image = load_image(file, wanted_side);
  if (!image.ok()) {
    throw InputError(fmt::format("{}: {}", path.string(), image.cause));
  }
  if (image.original != cv::Size(view.width, view.height)) {
    throw InputError(fmt::format("{} was {} x {} pixels when the result was made and is now {} x {}; run it again",
                                 path.string(), view.width, view.height, image.original.width, image.original.height));
  }
  return image;
}

}  // namespace

std::string original_bytes(const Result& result, const ViewResult& view) {
  return image_bytes(original_file(result, view));
}

LoadedImage load_original(const Result& result, const ViewResult& view, int wanted_side) {
  return load_as_placed(result, view, original_file(result, view), wanted_side);
}

LoadedImage load_unmasked_original(const Result& result, const ViewResult& view, int wanted_side) {
  ImageFile file = original_file(result, view);
  file.mask.clear();
  return load_as_placed(result, view, file, wanted_side);
}

}  // namespace vantage
