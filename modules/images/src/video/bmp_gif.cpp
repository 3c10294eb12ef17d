// BMP and GIF, whose many variants FFmpeg knows. It makes up the pixels of a file that is cut short, so that is checked
// here.

#include <cstring>

#include "frame_pixels.h"
#include "vantage/images/load.h"

namespace vantage {
namespace {

/// A little-endian field of a header.
template <typename Number>
Number header_field(std::string_view bytes, std::size_t offset) {
  Number number = 0;
  if (bytes.size() < offset + sizeof number) {
    throw DecodeError(kCutShort);
  }
  std::memcpy(&number, bytes.data() + offset, sizeof number);
  return number;
}

StoredImage decode_first_frame(std::string_view bytes, AVCodecID codec) {
  const Ffmpeg& av = ffmpeg();
  const std::string damaged = "the pixels are damaged or cut short";
  const auto decoder = owned(av.avcodec_alloc_context3(av.avcodec_find_decoder(codec)), av.avcodec_free_context);
  decoder->max_pixels = kMaxPixels;
  check_ffmpeg(av.avcodec_open2(decoder.get(), nullptr, nullptr), damaged);
  const auto packet = owned(av.av_packet_alloc(), av.av_packet_free);
  check_ffmpeg(av.av_new_packet(packet.get(), static_cast<int>(bytes.size())), damaged);
  std::memcpy(packet->data, bytes.data(), bytes.size());
  const auto frame = owned(av.av_frame_alloc(), av.av_frame_free);
  check_ffmpeg(av.avcodec_send_packet(decoder.get(), packet.get()), damaged);
  check_ffmpeg(av.avcodec_receive_frame(decoder.get(), frame.get()), damaged);
  const cv::Size size = checked_size(frame->width, frame->height);
  return {FrameScaler(SWS_POINT).scale(*frame, size), size};
}

}  // namespace

StoredImage decode_bmp(std::string_view bytes) {
  constexpr std::uint32_t kWindowsHeaderBytes = 40;
  if (header_field<std::uint32_t>(bytes, 14) >= kWindowsHeaderBytes) {
    // A file that is stored from the top has a negative height.
    checked_size(header_field<std::int32_t>(bytes, 18), std::abs(std::int64_t{header_field<std::int32_t>(bytes, 22)}));
    const auto compression = header_field<std::uint32_t>(bytes, 30);
    const std::size_t end =
        std::size_t{header_field<std::uint32_t>(bytes, 10)} + header_field<std::uint32_t>(bytes, 34);
    if (const bool run_length = compression == 1 || compression == 2; run_length && bytes.size() < end) {
      throw DecodeError(kCutShort);
    }
  }
  return decode_first_frame(bytes, AV_CODEC_ID_BMP);
}

StoredImage decode_gif(std::string_view bytes) {
  checked_size(header_field<std::uint16_t>(bytes, 6), header_field<std::uint16_t>(bytes, 8));
  // The last block ends with a zero and the file with a semicolon, which some programs pad.
  if (!bytes.substr(0, bytes.find_last_not_of(std::string_view("\0\r\n ", 4)) + 1)
           .ends_with(std::string_view("\0;", 2))) {
    throw DecodeError(kCutShort);
  }
  return decode_first_frame(bytes, AV_CODEC_ID_GIF);
}

}  // namespace vantage
