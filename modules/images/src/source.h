#pragma once

#include "codecs.h"
#include "vantage/images/image_file.h"

namespace vantage {

inline constexpr std::size_t kMaxFileBytes = std::size_t{1} << 30;

/// The first `most` bytes. Failures, here and below, are DecodeErrors.
std::string read_image_file(const std::filesystem::path& path, std::size_t most = kMaxFileBytes);

StoredImage decode_file(const std::filesystem::path& path, int wanted_side);

/// A copy, so that no later step can change the caller's pixels.
StoredImage stored_from_memory(const cv::Mat& pixels);

/// Whichever of a file, a video's frame or pixels in memory it is.
StoredImage decode_source(const ImageFile& file, int wanted_side);

}  // namespace vantage
