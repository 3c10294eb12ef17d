#include <webp/decode.h>
#include <webp/demux.h>

#include <memory>

#include "codecs.h"

namespace vantage {
namespace {

int webp_orientation(std::string_view bytes) {
  const WebPData data{as_bytes(bytes), bytes.size()};
  const std::unique_ptr<WebPDemuxer, decltype(&WebPDemuxDelete)> chunks(WebPDemux(&data), WebPDemuxDelete);
  WebPChunkIterator exif{};
  if (WebPDemuxGetChunk(chunks.get(), "EXIF", 1, &exif) == 0) {
    return 1;
  }
  const int orientation = exif_orientation({reinterpret_cast<const char*>(exif.chunk.bytes), exif.chunk.size});
  WebPDemuxReleaseChunkIterator(&exif);
  return orientation;
}

}  // namespace

StoredImage decode_webp(std::string_view bytes) {
  WebPBitstreamFeatures header{};
  if (WebPGetFeatures(as_bytes(bytes), bytes.size(), &header) != VP8_STATUS_OK) {
    throw DecodeError("damaged WebP: bad header");
  }
  if (header.has_animation != 0) {
    throw DecodeError("an animation; save its frames as JPEG or PNG", "unsupported");
  }
  const cv::Size size = checked_size(header.width, header.height);
  const cv::Mat pixels(size, header.has_alpha != 0 ? CV_8UC4 : CV_8UC3);
  const auto decode = header.has_alpha != 0 ? WebPDecodeRGBAInto : WebPDecodeRGBInto;
  if (decode(as_bytes(bytes), bytes.size(), pixels.data, pixels.step * size.height, static_cast<int>(pixels.step)) ==
      nullptr) {
    throw DecodeError("damaged WebP: the pixels are cut short or corrupt");
  }
  return {pixels, size, webp_orientation(bytes)};
}

}  // namespace vantage
