#pragma once

#include <fmt/core.h>
#include <zlib.h>

#include "scratch.h"
#include "vantage/io/model_file.h"

namespace vantage {

inline const Scratch kScratch;

/// A model file around any contents, with a right checksum, which mutation alone would never find.
inline fs::path sealed(const std::string& contents) {
  const auto sum = crc32_z(0, reinterpret_cast<const Bytef*>(contents.data()), contents.size());
  return kScratch.write("model", fmt::format("{}{:08x}\n{}", ModelFile::kSignature, sum, contents));
}

}  // namespace vantage
