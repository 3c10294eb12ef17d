#include "hand_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>
#include <cctype>
#include <cmath>
#include <set>

#include "vantage/core/text.h"
#include "vantage/correspondence/network.h"
#include "vantage/gestures/hands/hand_model.h"
#include "vantage/io/number.h"

namespace vantage {
namespace {

// More than there can be gestures, so that a column in which no value repeats is not the label.
constexpr size_t kSampledRows = 300;
// A row with no hand may still have a few numbers that are not 0, such as a frame, a time and a label.
constexpr int kMostNumbersWithoutHand = 4;

/// A rule or a fence round a pasted table, such as "---", is no more a frame than a blank line is.
bool is_ornament(const TableRow& row) {
  return row.size() == 1 && row.text(0).size() > 2 && row.text(0).find_first_not_of("`-=~*") == std::string::npos;
}

int count_axes(const TableReader& table, const std::vector<TitledPoint>& points) {
  const int axes = std::ranges::any_of(points, [](const TitledPoint& point) { return point.columns[2] >= 0; }) ? 3 : 2;
  for (const TitledPoint& point : points) {
    for (int axis = 0; axis < axes; ++axis) {
      if (point.columns[axis] < 0) {
        throw table_error(table, fmt::format("the point {} has no {} column", in_quotes(point.name), "xyz"[axis]));
      }
    }
  }
  return axes;
}

/// Those of the `spare` columns that could be the label, which has no title of its own and holds words or whole
/// numbers.
std::vector<int> untitled_labels(const TableReader& table, std::vector<int> spare, const std::deque<TableRow>& sample) {
  std::erase_if(spare, [&](int column) {
    const std::string title = column < std::ssize(table.header()) ? to_lower(table.header()[column]) : "0";
    // pandas' index has no title, or is called "Unnamed: 0" after a second saving.
    const bool only_numbered =
        !title.empty() && std::isdigit(static_cast<unsigned char>(title.back())) != 0 && !title.starts_with("unnamed");
    const auto is_fraction = [&](const TableRow& row) { return std::fmod(row.number(column).value_or(0), 1) != 0; };
    return !only_numbered || sample.front().text(column).empty() || std::ranges::any_of(sample, is_fraction);
  });
  const auto is_index_or_handedness = [&](int column) {
    std::set<std::string> values;
    size_t filled = 0;
    for (const TableRow& row : sample) {
      if (!row.text(column).empty()) {
        values.insert(to_lower(row.text(column)));
        ++filled;
      }
    }
    return values.size() == filled || values.size() == values.count("left") + values.count("right");
  };
  if (spare.size() > 1) {
    std::erase_if(spare, is_index_or_handedness);
  }
  return spare;
}

}  // namespace

HandTable::HandTable(const std::filesystem::path& file, const std::string& wrist_name, const GestureNames* model)
    : reader_(
          file,
          {.header_optional = true, .keep_empty_rows = true, .allow_short_rows = true, .refuse_summary_rows = true}),
      model_(model),
      titled_(titled_points(reader_)),
      subject_column_(titled_column(reader_, {"subject", "user", "person", "participant"})) {
  choose_layout();
  name_points(wrist_name);
}

void HandTable::choose_layout() {
  const std::optional<int> x = reader_.find_column("x");
  const std::optional<int> y = reader_.find_column("y");
  landmark_column_ = titled_column(reader_, {"landmark_id", "landmark_index", "landmark"},
                                   {"landmark", "keypoint", "joint", "point", "lm_"});
  landmark_column_ = landmark_column_ ? landmark_column_ : titled_column(reader_, {"lm", "id", "index", "idx"});
  if (titled_.empty() && x && y) {
    if (!landmark_column_) {
      throw table_error(reader_, "a table with a row for each point needs a 'landmark' column that says which it is");
    }
    titled_ = {{"", true, {*x, *y, reader_.find_column("z").value_or(-1)}}};
  }
  if (titled_.size() == 1 && titled_.front().named && landmark_column_) {
    layout_ = Layout::kRowPerLandmark;
  } else if (titled_.empty() ||
             (std::ssize(titled_) > kMaxMatchedPoints + 1 && reader_.columns() >= 2 * kLandmarkCount &&
              // Columns p1, p2, ... are in no order, so they are not landmarks.
              (titled_.back().named || !titled_.back().name.starts_with('p')))) {
    layout_ = Layout::kLandmarks;
  }
}

void HandTable::name_points(const std::string& wrist_name) {
  PointNames given(layout_ == Layout::kPoints ? titled_.size() : kLandmarkCount);
  for (size_t i = 0; layout_ == Layout::kPoints && i < titled_.size(); ++i) {
    given[i] = titled_[i].named ? titled_[i].name : "";
  }
  if (layout_ == Layout::kPoints && given.size() == kLandmarkCount) {
    given.emplace_back();  // They are too many either way, and must not pass for landmarks.
  }
  names_ = names_to_train(given, wrist_name);
  try {
    roles_ = PointRoles(model_ != nullptr ? *model_ : names_, given);
  } catch (const InputError& error) {
    throw table_error(reader_,
                      error.what() + std::string(model_ != nullptr ? ". Call unknown points p1, p2, ..." : ""));
  }
  int numbered = 0;
  for (const int source : roles_.sources()) {
    const bool unknown = layout_ == Layout::kPoints && !titled_[source].named;
    const std::string title = unknown ? titled_[source].name : "";
    unknown_titles_.push_back(parse_number(title) ? fmt::format("p{}", ++numbered) : title);
  }
}

void HandTable::find_columns() {
  // A stream's first hand must be answered without waiting for more.
  const std::deque<TableRow>& sample = reader_.look_ahead(model_ == nullptr ? kSampledRows : 1, kSampledRows);
  if (layout_ == Layout::kLandmarks) {
    hand_columns_ = find_landmark_columns(reader_, titled_, sample);
    const auto has_depth = [](const AxisColumns& columns) { return columns[2] >= 0; };
    const auto is_solid = [&](const auto& hand) { return std::ranges::all_of(hand, has_depth); };
    names_.axes = std::ranges::all_of(hand_columns_, is_solid) ? 3 : 2;
  } else {
    hand_columns_.emplace_back(titled_.size());
    std::ranges::transform(titled_, hand_columns_.front().begin(), &TitledPoint::columns);
    names_.axes = count_axes(reader_, titled_);
  }
  if (model_ != nullptr && model_->axes > names_.axes) {
    throw table_error(reader_, "the points are 2D, but the model was trained on 3D points");
  }
  names_.axes = model_ != nullptr ? model_->axes : names_.axes;
  find_label(sample);
}

void HandTable::find_label(const std::deque<TableRow>& sample) {
  std::vector<bool> taken(std::max(reader_.columns(), sample.front().size()));
  for (const std::vector<AxisColumns>& hand : hand_columns_) {
    // The columns that follow each landmark's coordinates, such as its visibility, are the landmark's too.
    const int step = titled_.empty() ? hand[1][0] - hand[0][0] : 0;
    for (const AxisColumns& point : hand) {
      for (int k = 0; k < std::clamp(step, 3, kMostValuesPerLandmark); ++k) {
        const int column = k < 3 ? point[k] : point[0] + k;
        if (column >= 0 && column < std::ssize(taken)) {
          taken[column] = true;
        }
      }
    }
  }
  label_column_ =
      titled_column(reader_, {"label", "class", "gesture", "sign", "target", "letter", "category", "posture", "pose"},
                    {"label", "class", "gesture"});
  // A header that puts the label among the coordinates is wrong.
  if (label_column_ && !taken[*label_column_]) {
    return;
  }
  std::vector<int> spare;
  for (int column = 0; column < std::ssize(taken); ++column) {
    if (!taken[column]) {
      spare.push_back(column);
    }
  }
  const std::vector<int> labels = untitled_labels(reader_, spare, sample);
  label_column_ = labels.size() == 1 ? std::optional(labels.front()) : std::nullopt;
  if (!label_column_ && model_ == nullptr) {
    throw table_error(reader_, labels.empty() ? "there is no 'label' column to train on"
                                              : fmt::format("column {} or column {} could be the label; add a header "
                                                            "that calls one of them 'label'",
                                                            labels[0] + 1, labels[1] + 1));
  }
}

/// Such a row cannot show what the columns mean, and its answer does not depend on that.
bool HandTable::is_before_first_hand() {
  const TableRow& row = reader_.look_ahead(1, 1).front();
  int numbers = 0;
  int filled = 0;
  for (int column = 0; column < row.size(); ++column) {
    numbers += static_cast<int>(row.number(column).value_or(0) != 0);
    filled += static_cast<int>(!is_missing(row.text(column)));
  }
  return filled == 0 ||
         (layout_ == Layout::kLandmarks && row.size() >= 2 * kLandmarkCount && numbers <= kMostNumbersWithoutHand);
}

Eigen::Vector3d HandTable::read_point(const TableRow& row, const AxisColumns& columns) const {
  Eigen::Vector3d point = Eigen::Vector3d::Zero();
  for (int axis = 0; axis < names_.axes; ++axis) {
    point[axis] = is_missing(row.text(columns[axis])) ? kUnmeasured : reader_.number(columns[axis]);
  }
  return point;
}

std::optional<int> HandTable::landmark_in(const TableRow& row) {
  const std::optional<double> number = row.number(*landmark_column_);
  if (!number) {
    return named_landmark(row.text(*landmark_column_));
  }
  wrist_number_ = wrist_number_.value_or(*number == 1 ? 1 : 0);
  const double landmark = *number - *wrist_number_;
  const bool valid = landmark >= 0 && landmark < kLandmarkCount && landmark == std::floor(landmark);
  return valid ? std::optional(static_cast<int>(landmark)) : std::nullopt;
}

/// A hand ends when it is whole, or before a landmark comes again or their numbers fall.
Eigen::Matrix3Xd HandTable::read_landmark_rows(const TableRow& first) {
  Eigen::Matrix3Xd positions = Eigen::Matrix3Xd::Constant(3, kLandmarkCount, kUnmeasured);
  const AxisColumns& columns = titled_.front().columns;
  if (is_missing(first.text(*landmark_column_)) && is_missing(first.text(columns[0]))) {
    return positions;
  }
  std::bitset<kLandmarkCount> seen;
  const bool numbered = first.number(*landmark_column_).has_value();
  for (const TableRow* row = &first;; row = reader_.next()) {
    const std::optional<int> landmark = landmark_in(*row);
    if (!landmark) {
      throw reader_.error(*landmark_column_, in_quotes(row->text(*landmark_column_)) +
                                                 " is not the number or the name of one of MediaPipe's 21 landmarks");
    }
    positions.col(*landmark) = read_point(*row, columns);
    if (seen.set(*landmark).all() || reader_.look_ahead(1, 1).empty()) {
      return positions;
    }
    const std::optional<int> following = landmark_in(reader_.look_ahead(1, 1).front());
    if (following == landmark) {
      reader_.next();
      throw reader_.error(*landmark_column_, "the same landmark comes twice running; keep each hand's rows together");
    }
    if (!following || seen[*following] || (numbered && following < landmark)) {
      return positions;
    }
  }
}

std::optional<HandRow> HandTable::next() {
  while (!reader_.look_ahead(1, 1).empty() && is_ornament(reader_.look_ahead(1, 1).front())) {
    reader_.next();
  }
  if (hand_columns_.empty() && !reader_.look_ahead(1, 1).empty()) {
    if (is_before_first_hand()) {
      reader_.next();
      return HandRow{};
    }
    find_columns();
  }
  const TableRow* row = reader_.next();
  if (row == nullptr) {
    return std::nullopt;
  }
  HandRow read{{},
               std::string(label_column_ ? row->text(*label_column_) : ""),
               std::string(subject_column_ ? row->text(*subject_column_) : "")};
  if (layout_ == Layout::kRowPerLandmark) {
    read.hands = {roles_.hand(read_landmark_rows(*row))};
  }
  for (size_t hand = 0; layout_ != Layout::kRowPerLandmark && hand < hand_columns_.size(); ++hand) {
    Eigen::Matrix3Xd positions(3, hand_columns_[hand].size());
    for (int point = 0; point < positions.cols(); ++point) {
      positions.col(point) = read_point(*row, hand_columns_[hand][point]);
    }
    read.hands.push_back(roles_.hand(positions));
  }
  return read;
}

}  // namespace vantage
