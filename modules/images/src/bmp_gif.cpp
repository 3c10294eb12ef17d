#include <stb_image.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "codecs.h"

namespace vantage {
namespace {

/// stb reads zeros past the end of a file without a word, so it is fed through callbacks that notice.
struct WatchedBytes {
  std::string_view rest;
  bool overrun = false;
};

constexpr stbi_io_callbacks kWatchedCallbacks{
    .read =
        [](void* source, char* data, int size) {
          auto& bytes = *static_cast<WatchedBytes*>(source);
          const std::size_t count = bytes.rest.copy(data, size);
          bytes.rest.remove_prefix(count);
          bytes.overrun |= count == 0;
          return static_cast<int>(count);
        },
    .skip =
        [](void* source, int count) {
          std::string_view& rest = static_cast<WatchedBytes*>(source)->rest;
          rest.remove_prefix(std::min<std::size_t>(count, rest.size()));
        },
    .eof = [](void* source) { return static_cast<int>(static_cast<WatchedBytes*>(source)->rest.empty()); },
};

}  // namespace

StoredImage decode_bmp_or_gif(std::string_view bytes) {
  int width = 0;
  int height = 0;
  int channels = 0;
  if (stbi_info_from_memory(as_bytes(bytes), static_cast<int>(bytes.size()), &width, &height, &channels) == 0) {
    throw DecodeError("damaged, or a compressed kind of BMP; save it as JPEG or PNG");
  }
  // A BMP that is stored from the top has a negative height.
  const cv::Size size = checked_size(width, std::abs(std::int64_t{height}));
  WatchedBytes source{bytes};
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> samples(
      stbi_load_from_callbacks(&kWatchedCallbacks, &source, &width, &height, &channels, 0), stbi_image_free);
  if (source.overrun || !samples) {
    throw DecodeError(source.overrun ? kCutShort : "the pixels are damaged");
  }
  return {cv::Mat(height, width, CV_8UC(channels), samples.get()).clone(), size};
}

}  // namespace vantage
