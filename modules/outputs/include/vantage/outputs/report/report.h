#pragma once

#include <iosfwd>

#include "vantage/results/result.h"

namespace vantage {

/// Writes report.html: one page that holds its own pictures and needs no other file. A large result gets smaller
/// previews and a sample of its features, among them those with the worst errors. It links to `batch_index`, a relative
/// path, if that is given.
void write_report(std::ostream& out, const Result& result, const std::filesystem::path& batch_index = {});

/// The text of originals.css. Beside report.html, it lets the page link to the original images. It is a file of its own
/// so that a page that is sent on does not give their path away.
std::string originals_style(const Result& result);

}  // namespace vantage
