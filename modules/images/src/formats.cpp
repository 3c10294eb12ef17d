#include "formats.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <utility>

#include "vantage/core/text.h"

namespace vantage {

std::optional<ImageFormat> format_by_extension(const std::filesystem::path& path) {
  using enum ImageFormat;
  constexpr auto kExtensions = std::to_array<std::pair<ImageFormat, std::string_view>>({
      {kJpeg, ".jpg .jpeg .jpe .jfif "},
      {kPng, ".png "},
      {kTiff, ".tif .tiff "},
      {kWebp, ".webp "},
      {kBmp, ".bmp "},
      {kGif, ".gif "},
      {kNetpbm, ".ppm .pgm .pnm "},
      {kHeif, ".heic .heif .hif .avif "},
      {kVideo, ".mp4 .m4v .mov .mkv .webm .avi .mts .m2ts .m2t .ts .mpg .mpeg .3gp "},
      {kCameraRaw, ".3fr .arw .cr2 .cr3 .crw .dng .iiq .nef .nrw .orf .pef .raf .raw .rw2 .srw .x3f "},
      {kOtherImage, ".exr .hdr .jp2 .jxl .psd .tga "},
  });
  const std::string extension = to_lower(path.extension().string());
  for (const auto& [format, known] : kExtensions) {
    if (!extension.empty() && known.find(extension + ' ') != std::string_view::npos) {
      return format;
    }
  }
  return std::nullopt;
}

std::optional<ImageFormat> format_by_signature(std::string_view bytes) {
  using enum ImageFormat;
  using std::string_view_literals::operator""sv;
  constexpr auto kSignatures = std::to_array<std::pair<ImageFormat, std::string_view>>({
      {kJpeg, "\xFF\xD8\xFF"},
      {kPng, "\x89PNG"},
      {kTiff, "II*\0"sv},
      {kTiff, "MM\0*"sv},
      {kTiff, "II+\0"sv},
      {kTiff, "MM\0+"sv},
      {kWebp, "RIFF....WEBP"},
      {kBmp, "BM....\0\0\0\0"sv},
      {kGif, "GIF8.a"},
      {kHeif, "....ftyphei"},
      {kHeif, "....ftypmif1"},
      {kHeif, "....ftypavif"},
  });
  const auto agrees = [](char wanted, char found) { return wanted == '.' || wanted == found; };
  for (const auto& [format, signature] : kSignatures) {
    if (std::ranges::equal(signature, bytes.substr(0, signature.size()), agrees)) {
      return format;
    }
  }
  const bool netpbm = bytes.size() > 2 && bytes[0] == 'P' && "2356"sv.find(bytes[1]) != std::string_view::npos &&
                      std::isspace(static_cast<unsigned char>(bytes[2])) != 0;
  return netpbm ? std::optional(kNetpbm) : std::nullopt;
}

std::optional<std::string> read_start(const std::filesystem::path& path, std::size_t most) {
  std::error_code error;
  const std::size_t size = std::filesystem::file_size(path, error);
  if (error) {
    return std::nullopt;
  }
  std::string bytes(std::min(size, most), '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    return std::nullopt;
  }
  return bytes;
}

}  // namespace vantage
