#include "vantage/outputs/report/report.h"

#include <yaml-cpp/binary.h>

#include <ostream>

#include "page_data.h"
#include "page_text.h"
#include "vantage/outputs/charts/html.h"

namespace vantage {
namespace {

/// As base 64, which no content can break out of, whatever a file's name holds.
template <typename Values>
void write_block(std::ostream& out, std::string_view name, const Values& values) {
  const auto* bytes = reinterpret_cast<const unsigned char*>(values.data());
  out << R"(<script type="text/plain" id="data-)" << name << R"(">)"
      << YAML::EncodeBase64(bytes, values.size() * sizeof(values[0])) << "</script>\n";
}

}  // namespace

void write_report(std::ostream& out, const Result& result, const std::filesystem::path& batch_index) {
  constexpr std::string_view kMain = "<main>";
  constexpr std::string_view kDataMark = "<!-- data -->";
  const std::size_t split = kReportPage.find(kDataMark);
  const PageData data = page_data(result);
  const std::size_t top = kReportPage.find(kMain) + kMain.size();
  out << kReportPage.substr(0, top);
  if (!batch_index.empty()) {
    out << R"(<nav><a id="batch" style="color: inherit" href=")" << escape_url(batch_index.string())
        << R"(">← All captures</a></nav>)";
  }
  out << kReportPage.substr(top, split - top);
  write_block(out, "facts", data.facts);
  write_block(out, "previews", data.previews);
  write_block(out, "halfspaces", data.halfspaces);
  write_block(out, "detections", data.detections);
  write_block(out, "keypoints", data.keypoints);
  write_block(out, "seen", data.seen);
  write_block(out, "points", data.points);
  write_block(out, "cameras", data.cameras);
  write_block(out, "errors", data.errors);
  out << kReportPage.substr(split + kDataMark.size());
}

std::string originals_style(const Result& result) {
  const std::filesystem::path folder = std::filesystem::absolute(result.image_folder / ".").lexically_normal();
  return "/* Where report.html's links to the original images lead. */\n:root { --originals: \"file://" +
         escape_url(folder.string()) + "\"; }\n";
}

}  // namespace vantage
