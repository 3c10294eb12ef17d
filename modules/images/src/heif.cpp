// HEIC and AVIF.

#include <libheif/heif.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "codecs.h"
#include "colour_coding.h"
#include "shared_library.h"

namespace vantage {
namespace {

struct Libheif {
  SharedLibrary library{"libheif.so.1", "libheif1"};
  VANTAGE_IMPORT(library, heif_init);
  VANTAGE_IMPORT(library, heif_context_alloc);
  VANTAGE_IMPORT(library, heif_context_free);
  VANTAGE_IMPORT(library, heif_context_set_max_decoding_threads);
  VANTAGE_IMPORT(library, heif_context_set_maximum_image_size_limit);
  VANTAGE_IMPORT(library, heif_context_read_from_memory_without_copy);
  VANTAGE_IMPORT(library, heif_context_get_primary_image_handle);
  VANTAGE_IMPORT(library, heif_image_handle_release);
  VANTAGE_IMPORT(library, heif_image_handle_get_width);
  VANTAGE_IMPORT(library, heif_image_handle_get_height);
  VANTAGE_IMPORT(library, heif_image_handle_has_alpha_channel);
  VANTAGE_IMPORT(library, heif_image_handle_is_premultiplied_alpha);
  VANTAGE_IMPORT(library, heif_image_handle_get_list_of_metadata_block_IDs);
  VANTAGE_IMPORT(library, heif_image_handle_get_metadata_size);
  VANTAGE_IMPORT(library, heif_image_handle_get_metadata);
  VANTAGE_IMPORT(library, heif_image_handle_get_raw_color_profile_size);
  VANTAGE_IMPORT(library, heif_image_handle_get_raw_color_profile);
  VANTAGE_IMPORT(library, heif_image_handle_get_nclx_color_profile);
  VANTAGE_IMPORT(library, heif_nclx_color_profile_free);
  VANTAGE_IMPORT(library, heif_image_handle_get_luma_bits_per_pixel);
  VANTAGE_IMPORT(library, heif_decode_image);
  VANTAGE_IMPORT(library, heif_image_release);
  VANTAGE_IMPORT(library, heif_image_get_width);
  VANTAGE_IMPORT(library, heif_image_get_height);
  VANTAGE_IMPORT(library, heif_image_get_plane_readonly);
  heif_error started = heif_init(nullptr);
};

const Libheif& libheif() {
  static const Libheif kLibrary;
  return kLibrary;
}

void check_heif(const heif_error& error) {
  if (error.code == heif_error_Unsupported_feature || error.code == heif_error_Unsupported_filetype) {
    throw DecodeError(std::string("an unusual HEIF file (") + error.message + "); save it as JPEG", "unsupported");
  }
  if (error.code != heif_error_Ok) {
    throw DecodeError(std::string("damaged or cut short HEIF file: ") + error.message);
  }
}

/// The container says how to turn the picture, and libheif does so. The EXIF orientation only repeats that.
ExifTags heif_exif(const heif_image_handle* picture) {
  const Libheif& heif = libheif();
  heif_item_id id = 0;
  if (heif.heif_image_handle_get_list_of_metadata_block_IDs(picture, "Exif", &id, 1) < 1) {
    return {};
  }
  std::string block(heif.heif_image_handle_get_metadata_size(picture, id), '\0');
  heif.heif_image_handle_get_metadata(picture, id, block.data());
  // Four bytes give the offset of the tags, which is 0, or 6 for the word "Exif".
  return {.focal_35mm = read_exif(std::string_view(block).substr(std::min<std::size_t>(4, block.size()))).focal_35mm};
}

ColourCoding heif_colour_coding(const heif_image_handle* picture) {
  const Libheif& heif = libheif();
  heif_color_profile_nclx* tag = nullptr;
  if (heif.heif_image_handle_get_nclx_color_profile(picture, &tag).code != heif_error_Ok) {
    return {};
  }
  const std::shared_ptr<heif_color_profile_nclx> owner(tag, heif.heif_nclx_color_profile_free);
  return {tag->color_primaries, tag->transfer_characteristics};
}

/// RGB or RGBA of 8 bits, or of 16 with the file's `bits` in use.
cv::Mat heif_samples(const heif_image_handle* picture, int bits) {
  const Libheif& heif = libheif();
  const bool has_alpha = heif.heif_image_handle_has_alpha_channel(picture) != 0;
  const heif_chroma narrow = has_alpha ? heif_chroma_interleaved_RGBA : heif_chroma_interleaved_RGB;
  const heif_chroma wide = has_alpha ? heif_chroma_interleaved_RRGGBBAA_LE : heif_chroma_interleaved_RRGGBB_LE;
  heif_image* decoded = nullptr;
  check_heif(heif.heif_decode_image(picture, &decoded, heif_colorspace_RGB, bits > 8 ? wide : narrow, nullptr));
  const std::shared_ptr<heif_image> owner(decoded, heif.heif_image_release);
  const cv::Size size = checked_size(heif.heif_image_get_width(decoded, heif_channel_interleaved),
                                     heif.heif_image_get_height(decoded, heif_channel_interleaved));
  int stride = 0;
  const std::uint8_t* samples = heif.heif_image_get_plane_readonly(decoded, heif_channel_interleaved, &stride);
  const int type = CV_MAKETYPE(bits > 8 ? CV_16U : CV_8U, has_alpha ? 4 : 3);
  return cv::Mat(size, type, const_cast<std::uint8_t*>(samples), stride).clone();
}

cv::Mat heif_pixels(const heif_image_handle* picture, ColourCoding coding) {
  if (!coding.differs_from_srgb()) {
    return heif_samples(picture, 8);
  }
  const int bits = std::clamp(libheif().heif_image_handle_get_luma_bits_per_pixel(picture), 8, 16);
  cv::Mat samples;
  heif_samples(picture, bits).convertTo(samples, CV_16U, UINT16_MAX / (std::exp2(bits) - 1));
  return to_srgb(samples, coding);
}

}  // namespace

StoredImage decode_heif(std::string_view bytes) {
  const Libheif& heif = libheif();
  const std::shared_ptr<heif_context> context(heif.heif_context_alloc(), heif.heif_context_free);
  // Files are decoded side by side already.
  heif.heif_context_set_max_decoding_threads(context.get(), 0);
  check_heif(heif.heif_context_read_from_memory_without_copy(context.get(), bytes.data(), bytes.size(), nullptr));
  heif_image_handle* picture = nullptr;
  check_heif(heif.heif_context_get_primary_image_handle(context.get(), &picture));
  const std::shared_ptr<heif_image_handle> picture_owner(picture, heif.heif_image_handle_release);
  const cv::Size stated =
      checked_size(heif.heif_image_handle_get_width(picture), heif.heif_image_handle_get_height(picture));
  // A grid or an overlay states its canvas a second time, and libheif would allocate that unchecked.
  constexpr int kMostCroppedPixels = 4096;
  heif.heif_context_set_maximum_image_size_limit(context.get(),
                                                 std::max(stated.width, stated.height) + kMostCroppedPixels);

  std::string profile(heif.heif_image_handle_get_raw_color_profile_size(picture), '\0');
  if (!profile.empty()) {
    heif.heif_image_handle_get_raw_color_profile(picture, profile.data());
  }
  // An ICC profile goes with the pixels into the exports. A tag cannot, so it is applied.
  const cv::Mat pixels = heif_pixels(picture, profile.empty() ? heif_colour_coding(picture) : ColourCoding());
  StoredImage image{pixels, pixels.size(), heif_exif(picture), std::move(profile)};
  image.premultiplied = heif.heif_image_handle_is_premultiplied_alpha(picture) != 0;
  image.lossy = true;
  return image;
}

}  // namespace vantage
