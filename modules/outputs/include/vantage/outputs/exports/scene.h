#pragma once

#include "vantage/io/output_folder.h"
#include "vantage/results/result.h"

namespace vantage {

/// Writes the views of `result.scene` that have a camera: undistorted images, any masks, COLMAP's `sparse/0`,
/// `transforms.json`, `points.ply` and `names.csv`. The points get their colours from the images.
void write_scene(OutputFolder& out, const Result& result);

/// An InputError names what other programs made of an earlier scene in this folder and would read in place of a new
/// one: reduced pictures and masks, and further files under `sparse`.
void require_no_derived_files(const std::filesystem::path& scene);

}  // namespace vantage
