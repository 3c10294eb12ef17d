#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "planted_result.h"
#include "scratch.h"
#include "vantage/io/table_reader.h"
#include "vantage/results/read.h"
#include "vantage/results/text.h"
#include "vantage/results/write.h"

namespace vantage {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Result awkward_result() {
  Result result = planted_result(arc_shots(12, 200), 150);
  result.closed = false;
  result.coverage = 200;
  result.verdict = Verdict::kAmbiguous;
  result.views[0].image = "=SUM(1;2), \"é\".png";
  result.views[1].image = " two\nlines\x1b.png";
  result.views[1].error_score = 1.5;
  result.views[2].true_angle = 35;
  result.views[2].training = true;
  result.views[3].duplicate_of = 0;
  result.views[3].roll = -90;
  add_left_out(result, "phone.heic", "unsupported", "convert it, please");
  result.reasons = {{"weak_link", "Take more photographs here.", {0, 1}}};
  result.truth_error = {1.25, 1};
  result.times = {{"decode", 0.25}};
  return result;
}

void save(const Result& result, const fs::path& path) {
  OutputFolder folder(path, "test");
  write_result_tables(folder, result);
  write_result_summary(folder, result);
  folder.commit();
}

TEST(ResultFiles, ReadBackAsTheyWereWritten) {
  const Scratch scratch;
  const Result result = awkward_result();
  save(result, scratch.path() / "first");
  Result read = read_result(scratch.path() / "first");
  read_result_features(scratch.path() / "first", read);
  read_result_errors(scratch.path() / "first", read);
  EXPECT_EQ(result_text(read), result_text(result));
  EXPECT_EQ(read.views[1].image, result.views[1].image);
  EXPECT_EQ(read.views[5].viewpoint, result.views[5].viewpoint);
  EXPECT_EQ(read.features[7].threshold, result.features[7].threshold);
  save(read, scratch.path() / "second");
  for (const char* name : {"views.csv", "features.csv", "errors.csv", "corrected_matrix.csv", "summary.json"}) {
    EXPECT_EQ(contents(scratch.path() / "second" / name), contents(scratch.path() / "first" / name)) << name;
  }
}

TEST(ResultFiles, KeepNamesThatAreNotUtf8) {
  const Scratch scratch;
  Result result = awkward_result();
  result.image_folder = scratch.path() / "K\xF6ln";
  result.views[1].image = "F\xF6to.jpg";
  save(result, scratch.path() / "out");
  const Result read = read_result(scratch.path() / "out");
  EXPECT_EQ(read.views[1].source.path, fs::weakly_canonical(result.image_folder) / "F\xF6to.jpg");
  EXPECT_EQ(read.reasons.front().views, result.reasons.front().views);
}

TEST(ResultFiles, HaveThePromisedNames) {
  const Scratch scratch;
  save(awkward_result(), scratch.path());
  const std::string views = contents(scratch.path() / "views.csv");
  EXPECT_TRUE(views.starts_with("image,status,rank,angle,x,y,z,cell,confidence,error_score,"));
  EXPECT_THAT(views, HasSubstr("\n\"'=SUM"));
  EXPECT_THAT(views, HasSubstr("\nphone.heic,unsupported,,,,,,,,,,,,,,,\"convert it, please\",,"));
  EXPECT_TRUE(contents(scratch.path() / "errors.csv").starts_with("image,feature,kind,x,y,score,"));
  const auto summary = nlohmann::json::parse(contents(scratch.path() / "summary.json"));
  EXPECT_EQ(summary["space"], "circle");
  EXPECT_EQ(summary["closed"], false);
  EXPECT_EQ(summary["verdict"], "ambiguous");
  EXPECT_EQ(summary["counts"]["placed"], 12);
  EXPECT_EQ(summary["counts"]["flagged"], 1);
  EXPECT_EQ(summary["seconds"]["decode"], 0.25);
}

TEST(ResultFiles, TheTwoMatricesDifferExactlyAtTheErrors) {
  const Scratch scratch;
  const Result result = awkward_result();
  save(result, scratch.path());
  TableReader seen(scratch.path() / "matrix.csv");
  TableReader corrected(scratch.path() / "corrected_matrix.csv");
  std::vector<std::tuple<int, int, bool>> differences;
  for (int view = 0; seen.next() != nullptr && corrected.next() != nullptr; ++view) {
    for (int column = 1; column < seen.columns(); ++column) {
      if (seen.number(column) != corrected.number(column)) {
        differences.emplace_back(view, column - 1, seen.number(column) > 0);
      }
    }
  }
  std::vector<std::tuple<int, int, bool>> planted;
  for (const Inconsistency& error : result.errors) {
    planted.emplace_back(error.view, error.feature, error.kind == ErrorKind::kSpurious);
  }
  std::ranges::sort(planted);
  EXPECT_GT(planted.size(), 20);
  EXPECT_EQ(differences, planted);
}

TEST(ResultFiles, AResultWithNothingPlacedReadsBack) {
  const Scratch scratch;
  Result result;
  add_left_out(result, "a.png", "unrelated", "");
  save(result, scratch.path());
  Result read = read_result(scratch.path());
  read_result_features(scratch.path(), read);
  read_result_errors(scratch.path(), read);
  EXPECT_EQ(result_text(read), "Verdict: failed. 0 of 1 image placed.\nLeft out: a.png (unrelated)\n");
}

TEST(ResultFiles, DamageIsNamed) {
  const Scratch scratch;
  const auto read = [&] { read_result(scratch.path()); };
  EXPECT_THAT(read, ThrowsMessage<InputError>(HasSubstr("no summary.json")));
  save(awkward_result(), scratch.path());
  for (const std::string& text : {std::string("{"), std::string("[]"), std::string(100'000, '[')}) {
    scratch.write("summary.json", text);
    EXPECT_THAT(read, ThrowsMessage<InputError>(HasSubstr("summary.json is damaged")));
  }
  scratch.write("views.csv", "image,status\na,placed\n");
  EXPECT_THAT(read, ThrowsMessage<InputError>(HasSubstr("no column named rank")));
}

TEST(ResultFiles, ASpreadsheetsCapitalsChangeNothingAndAMistypedStatusIsNamed) {
  const Scratch scratch;
  save(awkward_result(), scratch.path());
  const std::string header = "Image,Status,Rank,Angle,X,Y,Z,Error Score\n";
  scratch.write("views.csv", header + "a,Placed,0,0,1,0,0,2\n");
  const ViewResult view = read_result(scratch.path()).views.front();
  EXPECT_TRUE(view.placed() && view.flagged());
  scratch.write("views.csv", header + "a,placed.,0,0,1,0,0,2\n");
  EXPECT_THAT([&] { read_result(scratch.path()); }, ThrowsMessage<InputError>(HasSubstr("'placed.' is no status")));
}

TEST(ResultText, SaysWhatMattersAndNoControlCharacters) {
  EXPECT_EQ(result_text(awkward_result()),
            "Verdict: ambiguous. 12 of 13 images placed on an open arc of 200°.\n"
            "  Take more photographs here.\n"
            "Left out: phone.heic (unsupported: convert it, please)\n"
            "Flagged:  two?lines?.png (unlike the reference views; error score 1.50)\n"
            "Against the truth: 1.2° off on average, 100% in order.\n");
}

}  // namespace
}  // namespace vantage
