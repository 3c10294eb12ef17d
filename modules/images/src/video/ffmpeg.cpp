#include "ffmpeg.h"

#include <array>

namespace vantage {
namespace {

std::span<const std::int32_t> display_matrix_among(const AVPacketSideData* first, int count) {
  constexpr std::size_t kEntries = 9;
  for (const AVPacketSideData& note : std::span(first, count)) {
    if (note.type == AV_PKT_DATA_DISPLAYMATRIX && note.size >= kEntries * sizeof(std::int32_t)) {
      return {reinterpret_cast<const std::int32_t*>(note.data), kEntries};
    }
  }
  return {};
}

}  // namespace

const Ffmpeg& ffmpeg() {
  static const Ffmpeg kLibrary = [] {
    const Ffmpeg library;
    library.av_log_set_level(AV_LOG_QUIET);
    return library;
  }();
  return kLibrary;
}

void check_ffmpeg(int code, const std::string& what) {
  if (code < 0) {
    std::array<char, AV_ERROR_MAX_STRING_SIZE> cause{};
    ffmpeg().av_strerror(code, cause.data(), cause.size());
    throw DecodeError(what + " (" + cause.data() + ")");
  }
}

// FFmpeg 6.1 moved both of these, and 8 dropped their old places.
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 102)

std::span<const std::int32_t> display_matrix(const AVStream& stream) {
  return display_matrix_among(stream.codecpar->coded_side_data, stream.codecpar->nb_coded_side_data);
}

bool is_interlaced(const AVFrame& frame) { return (frame.flags & AV_FRAME_FLAG_INTERLACED) != 0; }

#else

std::span<const std::int32_t> display_matrix(const AVStream& stream) {
  return display_matrix_among(stream.side_data, stream.nb_side_data);
}

bool is_interlaced(const AVFrame& frame) { return frame.interlaced_frame != 0; }

#endif

}  // namespace vantage
