#include <tiffio.h>

#include <array>
#include <cstdarg>
#include <memory>
#include <opencv2/core.hpp>

#include "codecs.h"
#include "row_collector.h"

namespace vantage {
namespace {

/// Pixels that libtiff's RGBA reader converts at a time.
constexpr int kRgbaBandPixels = 16'000'000;

constexpr std::size_t kMostTiffMessageBytes = 400;

int keep_tiff_message(TIFF* /*file*/, void* kept, const char* /*module*/, const char* format, va_list arguments) {
  std::array<char, 200> message{};
  std::vsnprintf(message.data(), message.size(), format, arguments);
  std::string& messages = *static_cast<std::string*>(kept);
  if (messages.size() < kMostTiffMessageBytes) {
    messages.append(messages.empty() ? "" : "; ").append(message.data());
  }
  return 1;
}

/// An open file, and what libtiff has said about it.
class TiffFile {
 public:
  explicit TiffFile(const std::filesystem::path& path) {
    const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                   TIFFOpenOptionsFree);
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keep_tiff_message, &error_);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), keep_tiff_message, &warning_);
    // "m" keeps a large file from being mapped into memory.
    file_.reset(TIFFOpenExt(path.c_str(), "rm", options.get()));
    require(file_ != nullptr);
  }

  [[nodiscard]] TIFF* get() const { return file_.get(); }

  template <typename Value = std::uint16_t>
  [[nodiscard]] Value field(ttag_t tag) const {
    Value value = 0;
    TIFFGetFieldDefaulted(get(), tag, &value);
    return value;
  }

  void require(bool success) const {
    if (!success) {
      throw DecodeError("damaged or unusual TIFF (" + error_ + "); save it again as JPEG or PNG");
    }
  }

  /// What the first channel after the colours holds. EXTRASAMPLE_UNSPECIFIED is a spare channel, or none.
  [[nodiscard]] int extra_channel() const {
    // OpenCV writes alpha without declaring it. libtiff then calls it spare, and says so.
    if (warning_.find("Defining non-color channels") != std::string::npos) {
      return EXTRASAMPLE_UNASSALPHA;
    }
    std::uint16_t count = 0;
    const std::uint16_t* kinds = nullptr;
    return TIFFGetField(get(), TIFFTAG_EXTRASAMPLES, &count, &kinds) != 0 && count > 0 ? kinds[0]
                                                                                       : EXTRASAMPLE_UNSPECIFIED;
  }

 private:
  std::string error_;
  std::string warning_;
  std::unique_ptr<TIFF, decltype(&TIFFClose)> file_{nullptr, TIFFClose};
};

/// OpenCV's depth for samples that can be taken as they are.
std::optional<int> plain_depth(const TiffFile& file) {
  const int bits = file.field(TIFFTAG_BITSPERSAMPLE);
  const int format = file.field(TIFFTAG_SAMPLEFORMAT);
  if (format == SAMPLEFORMAT_UINT && (bits == 8 || bits == 16)) {
    return bits == 8 ? CV_8U : CV_16U;
  }
  return format == SAMPLEFORMAT_IEEEFP && bits == 32 ? std::optional(CV_32F) : std::nullopt;
}

/// The number of colour channels, or 0 for a colour model that libtiff must convert.
int plain_colours(const TiffFile& file) {
  switch (file.field(TIFFTAG_PHOTOMETRIC)) {
    case PHOTOMETRIC_MINISBLACK:
      return 1;
    case PHOTOMETRIC_RGB:
      return 3;
    case PHOTOMETRIC_SEPARATED:
      return plain_depth(file) == CV_32F ? 0 : 4;
    default:
      return 0;
  }
}

cv::Mat read_plane(const TiffFile& file, cv::Size size, int type, int plane, int wanted_side) {
  RowCollector rows(size, type, wanted_side);
  if (TIFFIsTiled(file.get()) == 0) {
    file.require(TIFFScanlineSize(file.get()) == tmsize_t{size.width} * CV_ELEM_SIZE(type));
    for (int y = 0; y < size.height; ++y) {
      file.require(TIFFReadScanline(file.get(), rows.next_row(), y, plane) >= 0);
    }
    return rows.finish();
  }
  const cv::Mat tile(
      checked_size(file.field<std::uint32_t>(TIFFTAG_TILEWIDTH), file.field<std::uint32_t>(TIFFTAG_TILELENGTH)), type);
  file.require(TIFFTileSize(file.get()) == static_cast<tmsize_t>(tile.total() * tile.elemSize()));
  for (int y = 0; y < size.height; y += tile.rows) {
    const cv::Mat band(std::min(tile.rows, size.height - y), size.width, type);
    for (int x = 0; x < size.width; x += tile.cols) {
      file.require(TIFFReadTile(file.get(), tile.data, x, y, 0, plane) >= 0);
      const int width = std::min(tile.cols, size.width - x);
      tile(cv::Rect(0, 0, width, band.rows)).copyTo(band.colRange(x, x + width));
    }
    rows.add(band);
  }
  return rows.finish();
}

/// The first `channels` of each pixel. libtiff's RGBA reader would keep only the high byte of each, which turns 12-bit
/// data black.
cv::Mat read_samples(const TiffFile& file, cv::Size size, int depth, int channels, int wanted_side) {
  const bool interleaved = file.field(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG;
  const int per_plane = interleaved ? file.field(TIFFTAG_SAMPLESPERPIXEL) : 1;
  file.require(per_plane < CV_CN_MAX);
  std::vector<cv::Mat> planes;
  for (int plane = 0; plane < (interleaved ? 1 : channels); ++plane) {
    planes.push_back(read_plane(file, size, CV_MAKETYPE(depth, per_plane), plane, wanted_side));
  }
  if (per_plane == channels) {
    return planes.front();
  }
  std::vector<int> routes;
  for (int channel = 0; channel < channels; ++channel) {
    routes.insert(routes.end(), {channel, channel});
  }
  cv::Mat pixels(planes.front().size(), CV_MAKETYPE(depth, channels));
  cv::mixChannels(planes, pixels, routes);
  return pixels;
}

/// Palettes, YCbCr, Lab and bits packed into bytes. The colours come multiplied by alpha.
cv::Mat read_as_rgba(const TiffFile& file, cv::Size size, int wanted_side) {
  TIFFRGBAImage reader{};
  std::array<char, 1024> refusal{};
  if (TIFFRGBAImageBegin(&reader, file.get(), 1, refusal.data()) == 0) {
    throw DecodeError(std::string("an unusual TIFF (") + refusal.data() + "); save it as JPEG or PNG", "unsupported");
  }
  const std::unique_ptr<TIFFRGBAImage, decltype(&TIFFRGBAImageEnd)> owner(&reader, TIFFRGBAImageEnd);
  // Asking for the file's own orientation leaves the rows as stored: libtiff can flip but not transpose.
  reader.req_orientation = reader.orientation;
  RowCollector rows(size, CV_8UC4, wanted_side);
  // A multiple of 16 rows, so that no band splits a block of subsampled colour.
  const int band_rows = 16 * std::max(kRgbaBandPixels / 16 / size.width, 1);
  for (reader.row_offset = 0; reader.row_offset < size.height; reader.row_offset += band_rows) {
    cv::Mat band(std::min(band_rows, size.height - reader.row_offset), size.width, CV_8UC4);
    file.require(TIFFRGBAImageGet(&reader, band.ptr<std::uint32_t>(), band.cols, band.rows) != 0);
    rows.add(band);
  }
  return rows.finish();
}

/// This leaves the picture's directory, so it comes last.
std::optional<double> tiff_focal_35mm(const TiffFile& file) {
  const auto offset = file.field<toff_t>(TIFFTAG_EXIFIFD);
  std::uint16_t focal = 0;
  if (offset > 0 && TIFFReadEXIFDirectory(file.get(), offset) != 0) {
    TIFFGetField(file.get(), EXIFTAG_FOCALLENGTHIN35MMFILM, &focal);
  }
  return focal > 0 ? std::optional<double>(focal) : std::nullopt;
}

}  // namespace

int tiff_depth(const std::filesystem::path& path) {
  const TiffFile file(path);
  return plain_colours(file) > 0 ? plain_depth(file).value_or(CV_8U) : CV_8U;
}

StoredImage decode_tiff(const std::filesystem::path& path, int wanted_side) {
  const TiffFile file(path);
  StoredImage image{
      {}, checked_size(file.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH), file.field<std::uint32_t>(TIFFTAG_IMAGELENGTH))};
  const int extra = file.extra_channel();
  const int colours = plain_colours(file);
  const int channels = colours + (extra != EXTRASAMPLE_UNSPECIFIED && colours < 4 ? 1 : 0);
  const std::optional<int> depth = plain_depth(file);
  if (depth && colours > 0 && channels <= file.field(TIFFTAG_SAMPLESPERPIXEL)) {
    image.pixels = read_samples(file, image.size, *depth, channels, wanted_side);
    image.pixels = colours == 4 ? rgb_from_inks(~image.pixels) : image.pixels;
    image.premultiplied = extra == EXTRASAMPLE_ASSOCALPHA;
  } else {
    image.pixels = read_as_rgba(file, image.size, wanted_side);
    image.premultiplied = true;
  }
  std::uint32_t length = 0;
  if (const char* profile = nullptr; TIFFGetField(file.get(), TIFFTAG_ICCPROFILE, &length, &profile) != 0) {
    image.colour_profile.assign(profile, length);
  }
  image.lossy = file.field(TIFFTAG_COMPRESSION) == COMPRESSION_JPEG;
  image.exif.orientation = file.field(TIFFTAG_ORIENTATION);
  image.exif.focal_35mm = tiff_focal_35mm(file);
  return image;
}

}  // namespace vantage
