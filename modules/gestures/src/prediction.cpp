#include "vantage/gestures/prediction.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ostream>

#include "point_columns.h"
#include "vantage/core/parallel.h"
#include "vantage/core/text.h"
#include "vantage/io/csv_writer.h"

namespace vantage {
namespace {

constexpr size_t kRowsPerBatch = 512;

/// Gives each named point its slot in the model.
void tie_to_model(const TableReader& table, const GestureNames& names, PointColumns& columns) {
  if (columns.axes != names.axes) {
    throw InputError(fmt::format("{}: the points are {}D, but the model was trained on {}D points", table.name(),
                                 columns.axes, names.axes));
  }
  for (PointColumns::Point& point : columns.points) {
    const auto slot = std::ranges::find(names.slots, point.name);
    if (slot != names.slots.end()) {
      point.slot = static_cast<int>(slot - names.slots.begin());
    } else if (point.named) {
      throw InputError(fmt::format("{}: the model has no point {}; it has {}. Call unknown points p1, p2, ...",
                                   table.name(), in_quotes(point.name), fmt::join(names.slots, ", ")));
    }
  }
}

class AnswerWriter {
 public:
  AnswerWriter(const GestureNames& names, const PointColumns& columns, std::ostream& out)
      : names_(names), columns_(columns), table_(out) {
    table_.cell("label").cell("probability").cell("unknown");
    for (const PointColumns::Point& point : columns.points) {
      if (!point.named) {
        table_.cell(point.name);
      }
    }
    table_.row("assignment_probability", "status");
  }

  void write(const Recognition& result) {
    const bool answered = result.status == RecognitionStatus::kRecognised;
    table_.cell(answered ? names_.labels[result.label] : "");
    write_probability(answered, result.probability);
    table_.cell(result.unknown);
    for (size_t point = 0; point < columns_.points.size(); ++point) {
      if (!columns_.points[point].named) {
        table_.cell(name_of(result.slots[point]));
      }
    }
    write_probability(answered, result.slots_probability);
    table_.row(answered ? "ok" : result.status == RecognitionStatus::kNoPoints ? "no_points" : "too_few_points");
  }

 private:
  void write_probability(bool answered, double probability) {
    table_.cell(answered ? fmt::format("{:.4f}", probability) : "");
  }

  std::string_view name_of(int slot) const {
    switch (slot) {
      case kNoSlot:
        return "";
      case kClutter:
        return "clutter";
      case kWristSlot:
        return names_.wrist;
      default:
        return names_.slots[slot];
    }
  }

  const GestureNames& names_;
  const PointColumns& columns_;
  CsvWriter table_;
};

/// The next rows, up to the first that would have to be waited for; none at the end. An unknown label is -1.
std::vector<LabelledHand> read_batch(PointTable& table, const GestureNames& names) {
  const PointColumns& columns = table.columns();
  std::vector<LabelledHand> batch;
  while (batch.empty() || (batch.size() < kRowsPerBatch && !table.reader().may_wait())) {
    const TableRow* row = table.next();
    if (row == nullptr) {
      break;
    }
    const auto label = columns.label ? std::ranges::find(names.labels, row->text(*columns.label)) : names.labels.end();
    batch.push_back({columns.read(table.reader(), *row),
                     label == names.labels.end() ? -1 : static_cast<int>(label - names.labels.begin())});
  }
  return batch;
}

void count_answer(const Recognition& result, int true_label, GestureCounts& counts) {
  ++counts.rows;
  if (result.status != RecognitionStatus::kRecognised) {
    ++counts.unanswered;
    return;
  }
  counts.unknown += static_cast<int>(result.unknown);
  counts.labelled += static_cast<int>(true_label >= 0);
  counts.right += static_cast<int>(true_label == result.label);
}

}  // namespace

GestureCounts predict_gestures(const GestureRecognizer& recognizer, const std::filesystem::path& points, bool sequence,
                               std::ostream& out) {
  const GestureNames& names = recognizer.model().names;
  PointTable table(points, names.wrist);
  tie_to_model(table.reader(), names, table.columns());
  AnswerWriter writer(names, table.columns(), out);
  GestureTracker tracker(recognizer);
  GestureCounts counts;
  // A stream that has failed ends the work early; the caller reports it.
  while (out.flush()) {
    const std::vector<LabelledHand> batch = read_batch(table, names);
    if (batch.empty()) {
      break;
    }
    std::vector<Recognition> results(batch.size());
    if (sequence) {
      std::ranges::transform(batch, results.begin(), [&](const LabelledHand& row) { return tracker.next(row.hand); });
    } else {
      parallel_for(static_cast<int>(batch.size()), [&](int i) { results[i] = recognizer.recognise(batch[i].hand); });
    }
    for (size_t i = 0; i < batch.size(); ++i) {
      writer.write(results[i]);
      count_answer(results[i], batch[i].label, counts);
    }
  }
  return counts;
}

}  // namespace vantage
