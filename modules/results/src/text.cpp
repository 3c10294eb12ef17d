#include "vantage/results/text.h"

#include <fmt/format.h>

#include <algorithm>

#include "vantage/core/sequences.h"
#include "vantage/results/defects.h"

namespace vantage {
namespace {

void add_list(std::vector<std::string>& lines, std::string_view title, std::vector<std::string> items) {
  constexpr std::size_t kMostListed = 5;
  for (std::size_t i = 0; i < std::min(items.size(), kMostListed); ++i) {
    lines.push_back(fmt::format("{}: {}", title, items[i]));
  }
  if (items.size() > kMostListed) {
    lines.push_back(fmt::format("{}: {} more; see views.csv", title, items.size() - kMostListed));
  }
}

std::vector<std::string> left_out_items(const Result& result) {
  std::vector<std::string> items;
  for (const ViewResult& view : result.views) {
    if (!view.placed()) {
      items.push_back(
          fmt::format("{} ({}{}{})", view.image, view.status, view.detail.empty() ? "" : ": ", view.detail));
    }
  }
  return items;
}

std::vector<std::string> flagged_items(const Result& result) {
  std::vector<ViewResult> flagged;
  std::ranges::copy_if(placed_views(result), std::back_inserter(flagged), &ViewResult::flagged);
  std::ranges::stable_sort(flagged, std::greater(), &ViewResult::error_score);
  std::vector<std::string> items = each_of(flagged, [](const ViewResult& view) {
    return fmt::format("{} ({}; error score {:.2f})", view.image, finding_of(view), view.error_score);
  });
  return items;
}

std::vector<std::string> verdict_lines(std::string_view title, const Result& result) {
  std::vector<std::string> lines{
      fmt::format("{}: {}. {}.", title, verdict_name(result.verdict), layout_phrase(result))};
  for (const Reason& reason : result.reasons) {
    lines.push_back("  " + reason.text);
  }
  return lines;
}

std::string finished_text(std::vector<std::string> lines, const Result& result) {
  if (const auto& truth = result.truth_error) {
    lines.push_back(
        fmt::format("Against the truth: {:.1f}° off on average{}.", truth->mean_degrees,
                    result.on_sphere ? "" : fmt::format(", {:.0f}% in order", 100 * truth->share_in_order)));
  }
  std::ranges::transform(lines, lines.begin(), printable);
  return fmt::format("{}\n", fmt::join(lines, "\n"));
}

std::string check_line(const ViewResult& view) {
  std::vector<std::string> remarks;
  if (view.placed()) {
    remarks.push_back(fmt::format("at {:.1f}°", view.angle));
  }
  if (view.flagged()) {
    remarks.push_back(fmt::format("error score {:.2f}", view.error_score));
  }
  if (!view.reference.empty()) {
    remarks.push_back("nearest reference " + view.reference);
  }
  return fmt::format("{}  {}: {}{}", view.passed() ? "pass" : "FAIL", view.image, finding_of(view),
                     remarks.empty() ? "" : fmt::format(" ({})", fmt::join(remarks, ", ")));
}

}  // namespace

std::string printable(std::string text) {
  const auto is_control = [](unsigned char byte) { return byte < ' ' || byte == 0x7F; };
  std::ranges::replace_if(text, is_control, '?');
  return text;
}

std::string result_text(const Result& result) {
  if (result.from_place) {
    return pass_or_fail_text(result);
  }
  std::vector<std::string> lines = verdict_lines("Verdict", result);
  add_list(lines, "Left out", left_out_items(result));
  add_list(lines, "Flagged", flagged_items(result));
  const auto unchecked = std::ranges::count_if(placed_views(result),
                                               [](const ViewResult& view) { return !view.checked && !view.flagged(); });
  if (unchecked > 0) {
    lines.push_back(fmt::format("Unchecked: {} could not be searched for defects; see views.csv", unchecked));
  }
  return finished_text(std::move(lines), result);
}

std::string pass_or_fail_text(const Result& result) {
  constexpr std::ptrdiff_t kMostPassesListed = 20;
  const std::ptrdiff_t passes = std::ranges::count_if(result.views, &ViewResult::passed);
  const std::ptrdiff_t failures = std::ssize(result.views) - passes;
  std::vector<std::string> lines{
      fmt::format("{}: {} passed and {} failed.", failures > 0 ? "FAIL" : "PASS", passes, failures)};
  for (const bool passed : {false, true}) {
    for (const ViewResult& view : result.views) {
      if (view.passed() == passed && (!passed || passes <= kMostPassesListed)) {
        lines.push_back(check_line(view));
      }
    }
  }
  std::ranges::move(verdict_lines("Placement", result), std::back_inserter(lines));
  return finished_text(std::move(lines), result);
}

}  // namespace vantage
