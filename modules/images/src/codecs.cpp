#include "codecs.h"

#include <fmt/format.h>
#include <libexif/exif-data.h>

#include <memory>

#include "vantage/images/load.h"

namespace vantage {

cv::Size checked_size(std::int64_t width, std::int64_t height) {
  if (width < 1 || height < 1) {
    throw DecodeError("the header gives no size");
  }
  if (width > kMaxPixels / height) {
    throw DecodeError(fmt::format("{} x {} pixels is past the limit of {} megapixels; scale it down", width, height,
                                  kMaxPixels / 1'000'000),
                      "too_large");
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

int exif_orientation(std::string_view block) {
  const std::string marked = std::string("Exif\0\0", block.starts_with("Exif") ? 0 : 6).append(block);
  const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(
      exif_data_new_from_data(as_bytes(marked), marked.size()), exif_data_unref);
  const ExifEntry* entry = data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) {
    return 1;
  }
  return exif_get_short(entry->data, exif_data_get_byte_order(data.get()));
}

}  // namespace vantage
