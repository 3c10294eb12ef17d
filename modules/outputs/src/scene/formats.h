#pragma once

#include <array>
#include <span>

#include "pinhole.h"
#include "vantage/io/output_folder.h"

namespace vantage {

/// The last is not COLMAP's. Splat trainers make it if it is absent, and would prefer theirs to any later points.
inline constexpr std::array kModelFiles{"sparse/0/cameras.bin", "sparse/0/images.bin", "sparse/0/points3D.bin",
                                        "sparse/0/points3D.ply"};

/// Those files, as COLMAP's `Reconstruction::ReadBinary` and gaussian-splatting read them.
void write_colmap_model(OutputFolder& out, const Reconstruction& scene, std::span<const SceneFrame> frames);

/// transforms.json as nerfstudio reads it, and the points.ply that it names.
void write_transforms(OutputFolder& out, const Reconstruction& scene, std::span<const SceneFrame> frames);

/// The name of a frame's mask within masks/, as COLMAP expects it.
inline std::string mask_name(const SceneFrame& frame) { return frame.name + ".png"; }

}  // namespace vantage
