#include "vantage/io/summary_title.h"

#include <algorithm>
#include <array>

#include "vantage/core/text.h"

namespace vantage {

bool is_summary_title(std::string_view text) {
  constexpr auto kTitles =
      std::to_array<std::string_view>({"average",    "avg",          "count",    "max",     "maximum",
                                       "mean",       "median",       "min",      "minimum", "std",
                                       "stdev",      "subtotal",     "sum",      "total",   "totals",
                                       "anzahl",     "durchschnitt", "ergebnis", "gesamt",  "gesamtergebnis",
                                       "mittelwert", "summe",        "moyenne",  "somme",   "media",
                                       "média",      "promedio",     "soma",     "somma",   "suma",
                                       "totale",     "gemiddelde",   "totaal",   "razem",   "summa",
                                       "Итого",      "итого",        "合計",     "合计",    "总计",
                                       "平均",       "합계"});
  text = text.substr(0, text.find_first_of(":("));
  text = text.substr(0, text.find_last_not_of(' ') + 1);
  const std::string last_word = to_lower(text.substr(text.rfind(' ') + 1));
  return std::ranges::find(kTitles, last_word) != kTitles.end();
}

}  // namespace vantage
