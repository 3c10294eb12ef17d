#pragma once

#include <string>
#include <vector>

namespace vantage {

/// A stem for each of these relative paths that trainers can read: ASCII, without spaces or folders, and unlike the
/// others in any letter case. A stem that is so already is kept.
std::vector<std::string> trainer_stems(const std::vector<std::string>& images);

}  // namespace vantage
