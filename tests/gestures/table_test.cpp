#include <gtest/gtest.h>

#include <Eigen/Geometry>
#include <functional>
#include <sstream>

#include "input_error.h"
#include "scratch.h"
#include "vantage/gestures/examples.h"
#include "vantage/gestures/prediction.h"
#include "vantage/gestures/training.h"

namespace vantage {
namespace {

constexpr int kRows = 21;

/// Row i shows gesture i % 7, in whole millimetres from the wrist, so that every layout can spell it exactly.
Eigen::Matrix3Xd planted_hand(int row) {
  Random random(row);
  return random_landmarks(row % 7, {.turn = 30, .bend = 10}, random).array().round();
}

std::string cell(double value) { return std::to_string(static_cast<int>(value)) + ","; }

std::string cells(const Eigen::MatrixXd& values) {
  std::string text;
  for (const double value : values.reshaped()) {
    text += cell(value);
  }
  return text;
}

std::string repeated(int count, const std::function<std::string(const std::string&)>& title) {
  std::string text;
  for (int i = 0; i < count; ++i) {
    text += title(std::to_string(i));
  }
  return text;
}

/// The last separator of each line is dropped.
std::string table_of(const std::string& header, const std::function<std::string(int, const Eigen::Matrix3Xd&)>& line) {
  std::string text = header.empty() ? "" : header.substr(0, header.size() - 1) + "\n";
  for (int row = 0; row < kRows; ++row) {
    text += line(row, planted_hand(row));
    text.back() = '\n';
  }
  return text;
}

GestureExamples read(const std::string& text) { return read_gesture_examples(Scratch().write("t.csv", text), "wrist"); }

void expect_planted_hands(const std::string& text, int axes) {
  SCOPED_TRACE(text.substr(0, 400));
  const GestureExamples examples = read(text);
  ASSERT_EQ(examples.rows.size(), kRows);
  ASSERT_EQ(examples.names.axes, axes);
  for (int row = 0; row < kRows; ++row) {
    const LabelledHand& found = examples.rows[row];
    ASSERT_EQ(examples.names.labels[found.label], std::to_string(row % 7));
    ASSERT_EQ(found.hand.landmarks.topRows(axes), planted_hand(row).topRows(axes));
    ASSERT_EQ(found.hand.points.col(1).head(axes), planted_hand(row).col(8).head(axes));
  }
}

const std::string kXyTitles = repeated(21, [](const auto& i) { return "x" + i + ",y" + i + ","; });

}  // namespace

TEST(HandTable, FindsTheLandmarksInEveryRunOfColumns) {
  for (const int axes : {2, 3}) {
    const std::string numbered = repeated(21 * axes, [](const auto& i) { return i + ","; });
    const std::string absent = repeated(21 * axes, [](const auto&) { return "0,"; });
    for (const bool axis_by_axis : {false, true}) {
      const auto expect = [&](const std::string& header, const auto& around) {
        const auto line = [&](int row, const Eigen::Matrix3Xd& hand) {
          const Eigen::MatrixXd values = hand.topRows(axes);
          return around(row, cell(row % 7), axis_by_axis ? cells(values.transpose()) : cells(values));
        };
        expect_planted_hands(table_of(header, line), axes);
      };
      expect("", [](int, const auto& label, const auto& hand) { return label + hand; });
      expect("", [](int, const auto& label, const auto& hand) { return hand + label; });
      expect("", [](int row, const auto& label, const auto& hand) { return cell(row) + "Left,0.93," + hand + label; });
      expect(numbered + "label,", [](int, const auto& label, const auto& hand) { return hand + label; });
      expect("," + numbered + "0,",
             [](int row, const auto& label, const auto& hand) { return cell(row % 9) + hand + label; });
      expect("", [&](int, const auto& label, const auto& hand) { return label + absent + hand; });
      expect("", [&](int row, const auto& label, const auto& hand) {
        return (row < 9 ? hand + absent : absent + hand) + label;
      });
    }
  }
}

TEST(HandTable, SkipsEachLandmarksVisibility) {
  const auto line = [](int row, const Eigen::Matrix3Xd& hand) {
    return cell(row % 7) + cells(hand.colwise().homogeneous());
  };
  expect_planted_hands(table_of("", line), 3);
}

TEST(HandTable, FollowsTheHeaderUnlessTheRowsContradictIt) {
  const std::string backwards = repeated(21, [](const auto& i) {
    const std::string number = std::to_string(20 - std::stoi(i));
    return "lm_y" + number + ",lm_x" + number + ",";
  });
  using Hand = const Eigen::Matrix3Xd&;
  const auto reversed = [](int row, Hand hand) { return cell(row % 7) + "7,9," + cells(hand.topRows(2).reverse()); };
  const auto by_axis = [](int row, Hand hand) { return cell(row % 7) + cells(hand.topRows(2).transpose()); };
  const auto label_last = [](int row, Hand hand) { return cells(hand.topRows(2)) + cell(row % 7); };
  expect_planted_hands(table_of("sign,bbox_x,bbox_y," + backwards, reversed), 2);
  expect_planted_hands(table_of("label," + kXyTitles, by_axis), 2);
  expect_planted_hands(table_of("label," + kXyTitles, label_last), 2);
}

TEST(HandTable, GathersARowPerLandmark) {
  std::vector<std::string> names{"WRIST", "THUMB_CMC", "THUMB_MCP", "THUMB_IP", "THUMB_TIP"};
  for (const std::string finger : {"INDEX_FINGER", "MIDDLE_FINGER", "RING_FINGER", "PINKY"}) {
    names.insert(names.end(), {finger + "_MCP", finger + "_PIP", finger + "_DIP", finger + "_TIP"});
  }
  for (const int first : {0, 1, -1}) {
    const auto lines = [&](int row, const Eigen::Matrix3Xd& hand) {
      std::string text;
      for (int k = 0; k < kLandmarkCount; ++k) {
        text += cell(row) + (first < 0 ? names[k] + "," : cell(first + k)) + cells(hand.col(k)) + cell(row % 7);
        text.back() = '\n';
      }
      return text;
    };
    expect_planted_hands(table_of("frame,landmark_id,x,y,z,gesture,", lines), 3);
  }
}

TEST(HandTable, NamesTheCauseWhereItCannotTell) {
  using Hand = const Eigen::Matrix3Xd&;
  const auto no_wrist = [](int row, Hand hand) { return cell(row % 7) + cells(hand.topRightCorner(2, 20)) + "3,1,"; };
  const auto two_labels = [](int row, Hand hand) { return cell(row % 7) + cell(row % 3) + cells(hand); };
  EXPECT_THAT([&] { read(table_of("", no_wrist)); }, refuses("t.csv", "shape of MediaPipe's 21 landmarks"));
  EXPECT_THAT([&] { read(table_of("", two_labels)); }, refuses("column 1 or column 2 could be the label"));
  EXPECT_THAT([&] { read("label,x,y\na,1,2\n"); }, refuses("needs a 'landmark' column"));
  EXPECT_THAT([&] { read("label,id,x,y\na,0,1,2\na,0,3,4\n"); }, refuses("line 3", "comes twice"));
  EXPECT_THAT([&] { read("label,id,x,y\na,33,1,2\n"); }, refuses("line 2", "'33' is not the number"));
}

TEST(HandTable, RefusesASpreadsheetsTotalsUnderTheHands) {
  const auto line = [](int row, const Eigen::Matrix3Xd& hand) { return cell(row % 7) + cells(hand.topRows(2)); };
  const std::string table = table_of("label," + kXyTitles, line);
  Eigen::Matrix2Xd sum = Eigen::Matrix2Xd::Zero(2, kLandmarkCount);
  for (int row = 0; row < kRows; ++row) {
    sum += planted_hand(row).topRows(2);
  }
  const std::string sums = cells(sum) + "\n";
  const std::string means = cells((sum / kRows).array().round()) + "\n";
  const GestureRecognizer recognizer(train_gestures(synthetic_gestures(40, {}, 1), {.size = 1}, 1).model);
  for (const std::string& ending : {"Total," + sums, "Yhteensä," + sums, "63," + sums, "3," + means,
                                    "Median," + cells(planted_hand(0).topRows(2)), "Sum," + sums + "3," + means}) {
    EXPECT_THAT([&] { read(table + ending); }, refuses("line 23", "sums up")) << ending;
  }
  for (const std::string& ending : {"," + sums, "," + means + ",,,\n"}) {
    std::ostringstream out;
    EXPECT_THAT([&] { predict_gestures(recognizer, Scratch().write("p.csv", table + ending), false, out); },
                refuses("line 23", "sums up"));
  }
}

TEST(HandTable, TakesAStillHandAndAGestureCalledTotalForData) {
  const auto still = [](int row, const auto&) { return "total," + cells(planted_hand(0).array() + row % 3 - 1); };
  EXPECT_EQ(read(table_of("", still) + "total," + cells(planted_hand(0))).rows.size(), kRows + 1);
}

TEST(HandTable, AnswersEachRowOnceWhateverItsHandsAndAxes) {
  const auto answers = [](const GestureExamples& examples, const auto& line) {
    const GestureRecognizer recognizer(train_gestures(examples, {.size = 1}, 1).model);
    std::ostringstream out;
    return predict_gestures(recognizer, Scratch().write("p.csv", table_of("", line)), false, out);
  };
  const GestureExamples flat = synthetic_gestures(40, {.turn = 30, .bend = 10}, 1);
  const GestureCounts counts = answers(flat, [](int row, const Eigen::Matrix3Xd& hand) {
    return cell(row) + std::string(kModelGestures[row % 7]) + "," + cells(hand * (row % 3 != 0)) +
           cells(hand * (row % 3 != 1));
  });
  EXPECT_EQ(counts.rows, kRows);
  EXPECT_EQ(counts.right, kRows);
  GestureExamples solid = flat;
  solid.names.axes = 3;
  EXPECT_THAT([&] { answers(solid, [](int, const Eigen::Matrix3Xd& hand) { return cells(hand.topRows(2)); }); },
              refuses("the points are 2D, but the model was trained on 3D"));
}

}  // namespace vantage
