#include "vantage/viewpoints/verdict.h"

#include <gtest/gtest.h>

#include "vantage/core/sequences.h"
#include "vantage/viewpoints/estimate.h"

namespace vantage {
namespace {

using Codes = std::vector<std::string>;

std::vector<Reason> reasons_for(std::vector<Doubt> doubts) {
  return judge(std::move(doubts), "All is well.", std::vector<std::string>{"a.jpg", "b{0}.jpg", "c.jpg"});
}

TEST(Verdict, RisksCombineAsIndependentChances) {
  EXPECT_EQ(total_risk({}), 0);
  EXPECT_DOUBLE_EQ(total_risk(std::vector<Doubt>{{0.5, "", ""}, {0.2, "", ""}}), 0.6);
}

TEST(Verdict, AReliableResultKeepsItsDescriptionsAndDropsSlightDoubts) {
  const std::vector<Reason> reasons = reasons_for({{0, "gap", ""}, {kMostRisk / 2, "weak_link", ""}});
  ASSERT_EQ(each_of(reasons, &Reason::code), (Codes{"clear_order", "gap"}));
  EXPECT_EQ(reasons[0].text, "All is well.");
  EXPECT_EQ(each_of(reasons, &Reason::allows), std::vector(2, Verdict::kReliable));
}

TEST(Verdict, DoubtsThatAreSlightAloneAddUp) {
  const std::vector<Reason> reasons =
      reasons_for({{0.6 * kMostRisk, "weak_link", ""}, {0.001, "no_camera", ""}, {0.7 * kMostRisk, "look_alike", ""}});
  EXPECT_EQ(each_of(reasons, &Reason::code), (Codes{"look_alike", "weak_link"}));
  EXPECT_EQ(each_of(reasons, &Reason::allows), std::vector(2, Verdict::kAmbiguous));
}

TEST(Verdict, TheGravestReasonComesFirstAndNamesItsViews) {
  const std::vector<Reason> reasons =
      reasons_for({{0, "gap", ""}, {kEvenRisk, "weak_link", ""}, {1, "no_camera", "From {0} to {1}.", {2, 1}}});
  ASSERT_EQ(each_of(reasons, &Reason::allows),
            (std::vector{Verdict::kFailed, Verdict::kAmbiguous, Verdict::kReliable}));
  EXPECT_EQ(reasons[0].text, "From c.jpg to b{0}.jpg.");
  EXPECT_EQ(reasons[0].views, (std::vector{2, 1}));
}

TEST(Verdict, MissingViewsRaiseDoubtFromAboutATenthButNeverFailIt) {
  const auto verdict = [](double share) {
    return reasons_for({lack_of_cameras({0}, missing_risk(share))}).front().allows;
  };
  EXPECT_EQ(verdict(0.05), Verdict::kReliable);
  EXPECT_EQ(verdict(0.12), Verdict::kAmbiguous);
  EXPECT_EQ(verdict(1), Verdict::kAmbiguous);
}

}  // namespace
}  // namespace vantage
