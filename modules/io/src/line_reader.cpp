#include "vantage/io/line_reader.h"

#include <fmt/core.h>

#include "line_source.h"
#include "vantage/core/error.h"

namespace vantage {

LineReader::LineReader(const std::filesystem::path& file) : source_(std::make_unique<LineSource>(file)) {}

LineReader::~LineReader() = default;

const std::string& LineReader::name() const { return source_->name(); }

std::int64_t LineReader::line() const { return source_->line(); }

std::optional<std::string_view> LineReader::next() {
  constexpr std::size_t kMostLineBytes = 1 << 20;
  text_.clear();
  for (std::string_view piece = source_->next(); !piece.empty(); piece = source_->next()) {
    const bool ends = piece.back() == '\n' || piece.back() == '\r';
    text_ += piece.substr(0, piece.size() - (ends ? 1 : 0));
    if (text_.size() > kMostLineBytes) {
      throw InputError(fmt::format("{}, line {}: the line is longer than the limit of 1 MiB", name(), line()));
    }
    if (ends && !text_.empty()) {
      break;
    }
  }
  return text_.empty() ? std::nullopt : std::optional<std::string_view>(text_);
}

}  // namespace vantage
