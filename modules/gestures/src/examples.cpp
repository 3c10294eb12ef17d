#include "vantage/gestures/examples.h"

#include <fmt/core.h>

#include <map>
#include <numeric>

#include "point_columns.h"
#include "readings.h"
#include "vantage/io/csv_writer.h"

namespace vantage {
namespace {

// Training and prediction take time in proportion to the classes; more than this is a column of something else.
constexpr size_t kMostGestureClasses = 250;

/// Numbers texts in the order of their first appearance.
class TextNumbers {
 public:
  int number_of(std::string_view text) {
    const auto [entry, is_new] = numbers_.try_emplace(std::string(text), texts_.size());
    if (is_new) {
      texts_.emplace_back(text);
    }
    return entry->second;
  }
  const std::vector<std::string>& texts() const { return texts_; }

 private:
  std::map<std::string, int> numbers_;
  std::vector<std::string> texts_;
};

}  // namespace

GestureExamples read_gesture_examples(const std::filesystem::path& file, const std::string& wrist_name) {
  PointTable points(file, wrist_name);
  const TableReader& table = points.reader();
  PointColumns& columns = points.columns();
  if (!columns.label) {
    throw InputError(table.name() + ": there is no 'label' column to train on");
  }
  GestureExamples examples{{columns.axes, columns.wrist ? columns.wrist->name : "", {}, {}}, {}};
  int unnamed = 0;
  for (PointColumns::Point& point : columns.points) {
    point.slot = point.named ? static_cast<int>(examples.names.slots.size()) : kAnyType;
    examples.names.slots.push_back(point.named ? point.name : fmt::format("m{}", ++unnamed));
  }
  TextNumbers labels;
  TextNumbers subjects;
  while (const TableRow* row = points.next()) {
    HandPoints hand = columns.read(table, *row);
    if (!frame_of_hand(hand, HandFrame().pole)) {
      continue;
    }
    if (row->text(*columns.label).empty()) {
      throw table.error(*columns.label, "the row has points but no label");
    }
    examples.rows.push_back({std::move(hand), labels.number_of(row->text(*columns.label)),
                             columns.subject ? subjects.number_of(row->text(*columns.subject)) : 0});
    if (labels.texts().size() > kMostGestureClasses) {
      throw table.error(*columns.label, fmt::format("there are more than {} classes", kMostGestureClasses));
    }
  }
  examples.names.labels = labels.texts();
  return examples;
}

GestureExamples synthetic_gestures(int rows_per_gesture, const HandVariation& variation, std::uint64_t seed) {
  GestureExamples examples{
      {2, "wrist", {kFingerNames.begin(), kFingerNames.end()}, {kModelGestures.begin(), kModelGestures.end()}}, {}};
  HandPoints hand{Eigen::Vector3d::Zero(), Eigen::Matrix3Xd::Zero(3, kFingerCount), std::vector<int>(kFingerCount)};
  std::iota(hand.slots.begin(), hand.slots.end(), 0);
  Random random(seed);
  for (int round = 0; round < rows_per_gesture; ++round) {
    for (int gesture = 0; gesture < std::ssize(kModelGestures); ++gesture) {
      hand.points.topRows<2>() = photograph(random_fingertips(gesture, variation, random), random);
      examples.rows.push_back({hand, gesture, 0});
    }
  }
  return examples;
}

void write_gesture_examples(const GestureExamples& examples, std::ostream& out) {
  const GestureNames& names = examples.names;
  CsvWriter table(out);
  table.cell("label");
  for (int point = -1; point < std::ssize(names.slots); ++point) {
    for (int axis = 0; axis < names.axes; ++axis) {
      table.cell(fmt::format("{}_{}", point < 0 ? names.wrist : names.slots[point], "xyz"[axis]));
    }
  }
  table.end_row();
  for (const LabelledHand& row : examples.rows) {
    table.cell(names.labels[row.label]).cells(row.hand.wrist->head(names.axes));
    table.cells(row.hand.points.topRows(names.axes).eval().reshaped()).end_row();
  }
}

}  // namespace vantage
