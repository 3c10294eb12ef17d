#include "vantage/images/listing.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <deque>
#include <functional>
#include <set>

#include "coil.h"
#include "formats.h"
#include "kept_copy.h"
#include "masks.h"
#include "vantage/core/error.h"
#include "vantage/core/log.h"
#include "vantage/images/folder.h"
#include "video/frame_choice.h"
#include "video/frame_store.h"

namespace vantage {
namespace {

namespace fs = std::filesystem;

/// With this many photographs, a video beside them is taken for their source or for a preview made of them.
constexpr int kPhotographsThatSuffice = 12;

struct FoundInputs {
  std::vector<ImageFile> pictures;
  std::vector<ImageFile> videos;
  MaskIndex masks;
  MaskIndex project_masks;  ///< From above the input, for the pictures that have none nearer.
};

std::shared_ptr<KeptCopy> copy_to_keep(const fs::path& path) {
  return format_by_extension(path) == ImageFormat::kHeif ? std::make_shared<KeptCopy>() : nullptr;
}

ImageFile file_under(const fs::path& root, const fs::path& path) {
  return {.name = path.lexically_relative(root).generic_string(), .path = path, .kept = copy_to_keep(path)};
}

void add_masks(const fs::path& folder, const FolderEntries& entries, const ListOptions& options, UnusedMasks unused,
               MaskIndex& masks) {
  // Further folders, such as masks_2, hold reduced copies.
  if (options.masks.empty() && !entries.mask_folders.empty()) {
    masks.add_folder(entries.mask_folders.front(), folder, unused);
  }
  for (const fs::path& mask : entries.masks) {
    masks.add_file(mask);
  }
}

/// A project keeps `masks` beside `images`, whichever part of `images` is asked for.
void add_project_masks(const fs::path& root, UnusedMasks unused, MaskIndex& masks) {
  std::error_code absent;
  const fs::path start = (fs::absolute(root, absent) / "").lexically_normal().parent_path();
  for (fs::path folder = start; folder.has_relative_path(); folder = folder.parent_path()) {
    if (const auto beside = is_images_folder(folder) ? mask_folder_in(folder.parent_path()) : std::nullopt) {
      const fs::path mirror = folder == start ? *beside : *beside / start.lexically_relative(folder);
      if (fs::is_directory(mirror, absent)) {
        masks.add_folder(mirror, root, unused);
      }
    }
  }
}

void find_one_file(const fs::path& source, const fs::path& root, const ListOptions& options, FoundInputs& found) {
  const ImageFile file{.name = source.filename(), .path = source, .kept = copy_to_keep(source)};
  (format_by_extension(source) == ImageFormat::kVideo ? found.videos : found.pictures).push_back(file);
  add_masks(root, read_folder(root), options, UnusedMasks::kExpected, found.masks);
}

/// Visits each folder once, however many links lead to it, and by its real name if that is under `root`.
void find_in_folder(const fs::path& root, const ListOptions& options, FoundInputs& found) {
  std::error_code ignored;
  std::set<fs::path> visited{fs::weakly_canonical(options.masks, ignored)};
  // A link to a folder above the root is a loop too.
  for (fs::path above = fs::weakly_canonical(root, ignored); above.has_relative_path();) {
    above = above.parent_path();
    visited.insert(above);
  }
  for (std::deque<fs::path> pending{root}; !pending.empty();) {
    const fs::path folder = pending.front();
    pending.pop_front();
    if (!visited.insert(fs::weakly_canonical(folder, ignored)).second && folder != root) {
      continue;
    }
    const FolderEntries entries = read_folder(folder);
    if (!entries.fault.empty()) {
      if (folder == root) {
        throw InputError(fmt::format("{}: {}", root.string(), entries.fault));
      }
      log_warning(fmt::format("{}: {}", folder.string(), entries.fault));
      found.pictures.push_back(file_under(root, folder));
      found.pictures.back().fault = entries.fault;
    }
    const auto listed = std::bind_front(file_under, root);
    std::ranges::transform(entries.pictures, std::back_inserter(found.pictures), listed);
    std::ranges::transform(entries.videos, std::back_inserter(found.videos), listed);
    if (std::ssize(found.pictures) > options.max_images) {
      return;
    }
    add_masks(folder, entries, options, UnusedMasks::kFault, found.masks);
    for (const fs::path& subfolder : entries.subfolders) {
      if (options.subfolders) {
        pending.insert(fs::is_symlink(subfolder, ignored) ? pending.end() : pending.begin(), subfolder);
      }
    }
  }
}

FoundInputs find_inputs(const fs::path& source, const fs::path& root, const ListOptions& options) {
  FoundInputs found;
  if (!options.masks.empty()) {
    found.masks.add_folder(options.masks, root);
    if (found.masks.empty()) {
      throw InputError(options.masks.string() + ": no masks in this folder");
    }
  }
  if (source == root) {
    find_in_folder(root, options, found);
  } else {
    find_one_file(source, root, options, found);
  }
  if (options.masks.empty()) {
    add_project_masks(root, source == root ? UnusedMasks::kDoubt : UnusedMasks::kExpected, found.project_masks);
  }
  return found;
}

std::vector<ImageFile> frames_of(const ImageFile& video, const ListOptions& options) {
  std::error_code ignored;
  if (options.video_frames == 0 || !fs::is_regular_file(video.path, ignored)) {
    return {video};
  }
  std::vector<ImageFile> frames = choose_frames(video, options.video_frames);
  if (const std::string& fault = frames.back().fault; !fault.empty() && frames.size() > 1) {
    log_warning(fmt::format("{}: {}", video.path.string(), fault));
  }
  return frames;
}

}  // namespace

fs::path folder_of_images(const fs::path& source) {
  if (std::error_code absent; !fs::is_regular_file(source, absent)) {
    return source;
  }
  return source.has_parent_path() ? source.parent_path() : ".";
}

std::vector<ImageFile> list_images(const fs::path& source, const ListOptions& options) {
  const fs::path root = folder_of_images(source);
  FoundInputs found = find_inputs(source, root, options);
  std::vector<ImageFile>& files = found.pictures;
  if (std::ssize(files) >= kPhotographsThatSuffice && !found.videos.empty()) {
    if (options.video_frames > 0) {
      log_warning(fmt::format("{} is left out, because the folder has photographs; name a video itself to use it",
                              found.videos.front().path.string()));
    }
    found.videos.clear();
  }
  for (std::size_t i = 0; i < found.videos.size() && std::ssize(files) <= options.max_images; ++i) {
    std::ranges::move(frames_of(found.videos[i], options), std::back_inserter(files));
  }
  if (std::ssize(files) > options.max_images) {
    throw InputError(fmt::format("{}: more than {} images, which is the limit; give the folder of one object",
                                 source.string(), options.max_images));
  }
  if (files.empty()) {
    throw InputError(fmt::format(
        "{}: no images in this folder (JPEG, PNG, HEIC, AVIF, TIFF, WebP, BMP, GIF, PPM and videos are read)",
        source.string()));
  }
  if (files.size() == 1 && !files.front().fault.empty()) {
    throw InputError(fmt::format("{}: {}", files.front().path.string(), files.front().fault));
  }
  std::ranges::sort(files, {}, &ImageFile::name);
  found.masks.assign(root, files);
  found.project_masks.assign(root, files);
  read_coil_names(files);
  return std::move(files);
}

void locate_images(const fs::path& folder, const std::vector<ImageFile*>& files) {
  std::map<fs::path, std::shared_ptr<FrameStore>> stores;
  for (ImageFile* file : files) {
    file->path = folder / file->name;
    file->kept = copy_to_keep(file->path);
    if (file->frame) {
      const std::string number = file->path.replace_extension().extension();
      std::shared_ptr<FrameStore>& store = stores[file->path.replace_extension()];
      store = store ? store : std::make_shared<FrameStore>(file->path);
      std::from_chars(number.data() + (number.empty() ? 0 : 1), number.data() + number.size(), file->frame->number);
      store->add(file->frame->number);
      file->frame->store = store;
    }
  }
}

}  // namespace vantage
