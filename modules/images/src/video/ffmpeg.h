#pragma once

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>
}

#include <memory>
#include <span>

#include "../shared_library.h"

namespace vantage {

struct Ffmpeg {
  SharedLibrary formats{"libavformat.so." AV_STRINGIFY(LIBAVFORMAT_VERSION_MAJOR), "ffmpeg"};
  SharedLibrary scaling{"libswscale.so." AV_STRINGIFY(LIBSWSCALE_VERSION_MAJOR), "ffmpeg"};
  VANTAGE_IMPORT(formats, av_log_set_level);
  VANTAGE_IMPORT(formats, av_strerror);
  VANTAGE_IMPORT(formats, av_pix_fmt_desc_get);
  VANTAGE_IMPORT(formats, av_dict_get);
  VANTAGE_IMPORT(formats, av_dict_set);
  VANTAGE_IMPORT(formats, av_dict_free);
  VANTAGE_IMPORT(formats, avformat_open_input);
  VANTAGE_IMPORT(formats, avformat_close_input);
  VANTAGE_IMPORT(formats, avformat_find_stream_info);
  VANTAGE_IMPORT(formats, av_find_best_stream);
  VANTAGE_IMPORT(formats, av_guess_sample_aspect_ratio);
  VANTAGE_IMPORT(formats, avformat_index_get_entries_count);
  VANTAGE_IMPORT(formats, av_read_frame);
  VANTAGE_IMPORT(formats, av_packet_alloc);
  VANTAGE_IMPORT(formats, av_packet_free);
  VANTAGE_IMPORT(formats, av_new_packet);
  VANTAGE_IMPORT(formats, av_frame_alloc);
  VANTAGE_IMPORT(formats, av_frame_free);
  VANTAGE_IMPORT(formats, avcodec_find_decoder);
  VANTAGE_IMPORT(formats, avcodec_find_decoder_by_name);
  VANTAGE_IMPORT(formats, avcodec_alloc_context3);
  VANTAGE_IMPORT(formats, avcodec_free_context);
  VANTAGE_IMPORT(formats, avcodec_parameters_to_context);
  VANTAGE_IMPORT(formats, avcodec_open2);
  VANTAGE_IMPORT(formats, avcodec_send_packet);
  VANTAGE_IMPORT(formats, avcodec_receive_frame);
  VANTAGE_IMPORT(scaling, sws_getCachedContext);
  VANTAGE_IMPORT(scaling, sws_freeContext);
  VANTAGE_IMPORT(scaling, sws_getCoefficients);
  VANTAGE_IMPORT(scaling, sws_setColorspaceDetails);
  VANTAGE_IMPORT(scaling, sws_scale);
};

/// Throws DecodeError if FFmpeg is not installed.
const Ffmpeg& ffmpeg();

/// A negative code becomes a DecodeError that starts with `what`.
void check_ffmpeg(int code, const std::string& what);

/// FFmpeg's objects are freed through the address of their pointer.
template <typename Object>
std::shared_ptr<Object> owned(Object* object, void (*release)(Object**)) {
  return {object != nullptr ? object : throw std::bad_alloc(), [release](Object* held) { release(&held); }};
}

/// The nine numbers that say how to turn a stream's frames; empty if it has none.
std::span<const std::int32_t> display_matrix(const AVStream& stream);

/// Whether its even and odd rows show two moments.
bool is_interlaced(const AVFrame& frame);

}  // namespace vantage
