// HEIC and AVIF.

#include <libheif/heif.h>

#include <memory>

#include "codecs.h"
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

  const bool has_alpha = heif.heif_image_handle_has_alpha_channel(picture) != 0;
  heif_image* decoded = nullptr;
  check_heif(heif.heif_decode_image(picture, &decoded, heif_colorspace_RGB,
                                    has_alpha ? heif_chroma_interleaved_RGBA : heif_chroma_interleaved_RGB, nullptr));
  const std::shared_ptr<heif_image> decoded_owner(decoded, heif.heif_image_release);
  StoredImage image{{},
                    checked_size(heif.heif_image_get_width(decoded, heif_channel_interleaved),
                                 heif.heif_image_get_height(decoded, heif_channel_interleaved)),
                    heif_exif(picture)};
  int stride = 0;
  const std::uint8_t* samples = heif.heif_image_get_plane_readonly(decoded, heif_channel_interleaved, &stride);
  cv::Mat(image.size, has_alpha ? CV_8UC4 : CV_8UC3, const_cast<std::uint8_t*>(samples), stride).copyTo(image.pixels);
  image.premultiplied = heif.heif_image_handle_is_premultiplied_alpha(picture) != 0;
  image.lossy = true;
  image.colour_profile.resize(heif.heif_image_handle_get_raw_color_profile_size(picture));
  if (!image.colour_profile.empty()) {
    heif.heif_image_handle_get_raw_color_profile(picture, image.colour_profile.data());
  }
  return image;
}

}  // namespace vantage
