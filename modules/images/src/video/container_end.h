#pragma once

#include <filesystem>

namespace vantage {

// These containers need no index, so FFmpeg takes a file that is cut short for a shorter video. Their framing shows it.

/// Whether each element of a Matroska or WebM file is as long as it says.
bool matroska_is_whole(const std::filesystem::path& path);

/// Whether an MTS or TS file ends with a whole packet.
bool transport_stream_is_whole(const std::filesystem::path& path);

}  // namespace vantage
