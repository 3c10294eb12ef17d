#include "decoder.h"

#include <tbb/global_control.h>

#include "container_end.h"

namespace vantage {
namespace {

/// Each decoding thread holds frames of its own, and FFmpeg gains little from more.
constexpr std::size_t kMostDecodingThreads = 8;

std::shared_ptr<AVFormatContext> open_container(const std::filesystem::path& path) {
  const Ffmpeg& av = ffmpeg();
  // FFmpeg also takes playlists, whatever their name, and those would make it open other files or addresses.
  AVDictionary* options = nullptr;
  av.av_dict_set(&options, "format_whitelist", "mov,matroska,avi,mpegts,mpeg,mpegvideo", 0);
  av.av_dict_set(&options, "protocol_whitelist", "file", 0);
  AVFormatContext* file = nullptr;
  const int code = av.avformat_open_input(&file, ("file:" + path.string()).c_str(), nullptr, &options);
  av.av_dict_free(&options);
  check_ffmpeg(code, "it is not a video, or is cut short or damaged");
  return owned(file, av.avformat_close_input);
}

/// The EXIF orientation that does what the stream's display matrix does, which maps (x, y) to (ax + cy, bx + dy).
int orientation_of(const AVStream* stream) {
  const std::span<const std::int32_t> matrix = display_matrix(*stream);
  if (matrix.empty()) {
    return 1;
  }
  const auto [a, b, c, d] = std::array<std::int64_t, 4>{matrix[0], matrix[1], matrix[3], matrix[4]};
  if (std::abs(a) >= std::abs(b)) {
    return d >= 0 ? (a >= 0 ? 1 : 2) : (a < 0 ? 3 : 4);
  }
  return b > 0 ? (c > 0 ? 5 : 6) : (c < 0 ? 7 : 8);
}

/// WebM keeps alpha in a second picture beside each frame, which FFmpeg's own decoders pass over.
const AVCodec* decoder_with_alpha(const AVStream& stream, const AVCodec* usual) {
  const Ffmpeg& av = ffmpeg();
  const AVDictionaryEntry* mode = av.av_dict_get(stream.metadata, "alpha_mode", nullptr, 0);
  const bool is_vpx = usual->id == AV_CODEC_ID_VP8 || usual->id == AV_CODEC_ID_VP9;
  if (!is_vpx || mode == nullptr || std::string_view(mode->value) != "1") {
    return usual;
  }
  const AVCodec* codec = av.avcodec_find_decoder_by_name(usual->id == AV_CODEC_ID_VP8 ? "libvpx" : "libvpx-vp9");
  return codec != nullptr ? codec : throw DecodeError("its alpha needs an FFmpeg with libvpx", "unsupported");
}

bool is_transport_stream(const AVFormatContext& file) { return std::string_view(file.iformat->name) == "mpegts"; }

bool is_cut_short(const AVFormatContext& file, const std::filesystem::path& path) {
  const bool matroska = std::string_view(file.iformat->name).starts_with("matroska");
  return is_transport_stream(file) ? !transport_stream_is_whole(path) : matroska && !matroska_is_whole(path);
}

/// A transport stream's frames state no length, so only the decoder can tell that the last is cut. With several
/// threads, FFmpeg 5 loses that mark at random.
int decoding_threads(const AVFormatContext& file) {
  const std::size_t allowed = tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
  return is_transport_stream(file) ? 1 : static_cast<int>(std::min(allowed, kMostDecodingThreads));
}

}  // namespace

VideoDecoder::VideoDecoder(const std::filesystem::path& path)
    : file_(open_container(path)), damaged_(is_cut_short(*file_, path)) {
  const Ffmpeg& av = ffmpeg();
  check_ffmpeg(av.avformat_find_stream_info(file_.get(), nullptr), "the video is damaged");
  const AVCodec* codec = nullptr;
  const int index = av.av_find_best_stream(file_.get(), AVMEDIA_TYPE_VIDEO, -1, -1, &codec, 0);
  check_ffmpeg(index, "it holds no video that FFmpeg can decode");
  stream_ = file_->streams[index];
  codec = decoder_with_alpha(*stream_, codec);
  orientation_ = orientation_of(stream_);
  const cv::Size coded = checked_size(stream_->codecpar->width, stream_->codecpar->height);
  const AVRational pixel = av.av_guess_sample_aspect_ratio(file_.get(), stream_, nullptr);
  size_ = checked_size(std::llround(coded.width * (pixel.num > 0 ? av_q2d(pixel) : 1)), coded.height);

  codec_ = owned(av.avcodec_alloc_context3(codec), av.avcodec_free_context);
  check_ffmpeg(av.avcodec_parameters_to_context(codec_.get(), stream_->codecpar), "the video is damaged");
  codec_->max_pixels = kMaxPixels;
  codec_->thread_count = decoding_threads(*file_);
  check_ffmpeg(av.avcodec_open2(codec_.get(), codec, nullptr), "the video cannot be decoded");
}

double VideoDecoder::duration() const { return std::max(static_cast<double>(file_->duration) / AV_TIME_BASE, 0.0); }

void VideoDecoder::send_packet() {
  const Ffmpeg& av = ffmpeg();
  const auto packet = owned(av.av_packet_alloc(), av.av_packet_free);
  if (const int code = av.av_read_frame(file_.get(), packet.get()); code < 0) {
    // An edit list may hide some of an MP4 file's frames, but its index lists those that are to be read.
    damaged_ |= code != AVERROR_EOF || packets_ < av.avformat_index_get_entries_count(stream_);
    flushed_ = true;
    av.avcodec_send_packet(codec_.get(), nullptr);
  } else if (packet->stream_index == stream_->index) {
    ++packets_;
    damaged_ |= (packet->flags & AV_PKT_FLAG_CORRUPT) != 0 || av.avcodec_send_packet(codec_.get(), packet.get()) < 0;
  }
}

std::optional<DecodedFrame> VideoDecoder::next() {
  const Ffmpeg& av = ffmpeg();
  const auto frame = owned(av.av_frame_alloc(), av.av_frame_free);
  while (true) {
    const int code = av.avcodec_receive_frame(codec_.get(), frame.get());
    if (code < 0) {
      damaged_ |= code != AVERROR(EAGAIN) && code != AVERROR_EOF;
      if (flushed_) {
        return std::nullopt;
      }
      send_packet();
      continue;
    }
    const int number = frames_++;
    if (frame->decode_error_flags != 0) {
      damaged_ = true;
      continue;
    }
    if (frame->best_effort_timestamp == AV_NOPTS_VALUE) {
      return DecodedFrame{frame, number, stream_->r_frame_rate.num > 0 ? number / av_q2d(stream_->r_frame_rate) : 0};
    }
    first_time_ = first_time_.value_or(frame->best_effort_timestamp);
    const double ticks = static_cast<double>(frame->best_effort_timestamp) - static_cast<double>(*first_time_);
    return DecodedFrame{frame, number, std::round(ticks * av_q2d(stream_->time_base) * 1e4) / 1e4};
  }
}

FrameCopy VideoDecoder::copy(const DecodedFrame& frame, int side) {
  const double scale = std::min(1.0, static_cast<double>(side) / std::max(size_.width, size_.height));
  const cv::Size size(std::max(cvRound(size_.width * scale), 1), std::max(cvRound(size_.height * scale), 1));
  return copy_of_frame(as_displayed(scaler_.scale(*frame.pixels, size), orientation_));
}

}  // namespace vantage
