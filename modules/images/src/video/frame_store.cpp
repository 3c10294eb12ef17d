#include "frame_store.h"

#include "decoder.h"

namespace vantage {

void FrameStore::add(int number, FrameCopy copy, cv::Size size) {
  size_ = size;
  fetched_ = std::max(size.width, size.height) <= kKeptSide;
  (fetched_ ? frames_[number].full : frames_[number].reduced) = std::move(copy);
}

void FrameStore::fetch_all() {
  VideoDecoder decoder(video_);
  for (auto frame = decoder.next(); frame && frame->number <= frames_.rbegin()->first; frame = decoder.next()) {
    if (const auto wanted = frames_.find(frame->number); wanted != frames_.end()) {
      wanted->second.full = decoder.copy(*frame);
    }
  }
}

const FrameCopy& FrameStore::full_size(int number) {
  const std::scoped_lock lock(fetching_);
  if (!fetched_) {
    fetch_all();
    fetched_ = true;
  }
  const FrameCopy& copy = frames_.at(number).full;
  if (copy.jpeg.empty()) {
    throw DecodeError("the video no longer has this frame; run it again");
  }
  return copy;
}

StoredImage FrameStore::decode(int number, int wanted_side) {
  const FrameCopy& reduced = frames_.at(number).reduced;
  if (reduced.jpeg.empty() || wanted_side > kKeptSide) {
    return decode_frame_copy(full_size(number), wanted_side);
  }
  StoredImage image = decode_frame_copy(reduced, wanted_side);
  image.size = size_;
  return image;
}

}  // namespace vantage
