#include "vantage/io/csv_writer.h"

#include <csv.h>

#include <ostream>

#include "formula.h"
#include "vantage/io/number.h"

namespace vantage {

CsvWriter& CsvWriter::cell(std::string_view text) {
  const std::string safe = (looks_like_formula(text) && !parse_number(text) ? "'" : "") + std::string(text);
  if (safe.find_first_of(",;\t\"\r\n") != std::string::npos || safe.starts_with(' ') || safe.ends_with(' ')) {
    std::string quoted(2 * safe.size() + 2, '\0');
    line_.append(quoted.data(), csv_write(quoted.data(), quoted.size(), safe.data(), safe.size()));
  } else {
    line_ += safe;
  }
  line_ += ',';
  return *this;
}

void CsvWriter::end_row() {
  if (!line_.empty()) {
    line_.pop_back();
  }
  line_ += '\n';
  out_ << line_;
  line_.clear();
}

}  // namespace vantage
