#include "frame_pixels.h"

#include <algorithm>
#include <array>

#include "../colour_coding.h"

namespace vantage {
namespace {

constexpr const char* kUnusualPixels = "its pixels are of an unusual kind; convert it to H.264";

const AVPixFmtDescriptor& format_of_frame(const AVFrame& frame) {
  const AVPixFmtDescriptor* format = ffmpeg().av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame.format));
  return format != nullptr ? *format : throw DecodeError(kUnusualPixels, "unsupported");
}

/// Without a tag, swscale assumes standard television at any size. Players, and so editors, go by the size.
int colour_matrix_of(const AVFrame& frame) {
  const bool high_definition = std::max(frame.width, frame.height) >= 1280 || std::min(frame.width, frame.height) > 576;
  return frame.colorspace == AVCOL_SPC_UNSPECIFIED && high_definition ? AVCOL_SPC_BT709 : frame.colorspace;
}

void set_source_colours(SwsContext* context, const AVFrame& frame) {
  const Ffmpeg& av = ffmpeg();
  constexpr int kUnchanged = 1 << 16;
  const bool grey = format_of_frame(frame).nb_components < 3;
  const bool full_range = frame.color_range == AVCOL_RANGE_UNSPECIFIED ? grey : frame.color_range == AVCOL_RANGE_JPEG;
  const int* matrix = av.sws_getCoefficients(colour_matrix_of(frame));
  av.sws_setColorspaceDetails(context, matrix, static_cast<int>(full_range), matrix, 1, 0, kUnchanged, kUnchanged);
}

}  // namespace

cv::Mat sample_brightness(const AVFrame& frame, int side) {
  const AVPixFmtDescriptor& format = format_of_frame(frame);
  if ((format.flags & (AV_PIX_FMT_FLAG_BITSTREAM | AV_PIX_FMT_FLAG_BE)) != 0) {
    throw DecodeError(kUnusualPixels, "unsupported");
  }
  // Green stands in for the brightness of RGB.
  const AVComponentDescriptor luma = format.comp[(format.flags & AV_PIX_FMT_FLAG_RGB) != 0 ? 1 : 0];
  const int dropped_bits = std::max(luma.shift + luma.depth - 8, 0);
  const int stride = (std::max(frame.width, frame.height) + side - 1) / side;
  cv::Mat grey((frame.height + stride - 1) / stride, (frame.width + stride - 1) / stride, CV_8U);
  for (int y = 0; y < grey.rows; ++y) {
    // The teeth between two fields would pass for detail.
    const std::ptrdiff_t row = y * stride - (is_interlaced(frame) ? y * stride % 2 : 0);
    const std::uint8_t* from = frame.data[luma.plane] + row * frame.linesize[luma.plane] + luma.offset;
    for (uchar& to : std::span(grey.ptr(y), grey.cols)) {
      to = dropped_bits == 0 ? from[0] : (from[0] | from[1] << 8) >> dropped_bits;
      from += std::ptrdiff_t{stride} * luma.step;
    }
  }
  return grey;
}

FrameScaler::~FrameScaler() {
  if (context_ != nullptr) {
    ffmpeg().sws_freeContext(context_);
  }
}

cv::Mat FrameScaler::scale(const AVFrame& frame, cv::Size size) {
  const Ffmpeg& av = ffmpeg();
  const ColourCoding coding{frame.color_primaries, frame.color_trc};
  const bool deep = coding.differs_from_srgb();
  const bool has_alpha = (format_of_frame(frame).flags & AV_PIX_FMT_FLAG_ALPHA) != 0;
  const AVPixelFormat narrow = has_alpha ? AV_PIX_FMT_RGBA : AV_PIX_FMT_RGB24;
  const AVPixelFormat wide = has_alpha ? AV_PIX_FMT_RGBA64 : AV_PIX_FMT_RGB48;

  // One field shows one moment.
  const int fields = is_interlaced(frame) ? 2 : 1;
  const int height = frame.height / fields;
  std::array<int, 4> source_strides{};
  std::transform(frame.linesize, frame.linesize + 4, source_strides.begin(), [&](int step) { return fields * step; });

  context_ = av.sws_getCachedContext(context_, frame.width, height, static_cast<AVPixelFormat>(frame.format),
                                     size.width, size.height, deep ? wide : narrow, method_, nullptr, nullptr, nullptr);
  if (context_ == nullptr) {
    throw DecodeError(kUnusualPixels, "unsupported");
  }
  set_source_colours(context_, frame);
  // swscale's vector code works in blocks, and writes past the end of a row.
  constexpr int kBlock = 64;
  const cv::Mat padded(size.height + 1, (size.width / kBlock + 2) * kBlock,
                       CV_MAKETYPE(deep ? CV_16U : CV_8U, has_alpha ? 4 : 3));
  const std::array<std::uint8_t*, 4> planes{padded.data};
  const std::array<int, 4> strides{static_cast<int>(padded.step)};
  av.sws_scale(context_, frame.data, source_strides.data(), 0, height, planes.data(), strides.data());
  const cv::Mat pixels = padded(cv::Rect({}, size));
  return deep ? to_srgb(pixels, coding) : pixels;
}

}  // namespace vantage
