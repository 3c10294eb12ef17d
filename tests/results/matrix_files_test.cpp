#include "vantage/results/matrix/matrix_files.h"

#include <gtest/gtest.h>

#include <sstream>

#include "input_error.h"
#include "scratch.h"
#include "vantage/visibility/planted.h"

namespace vantage {
namespace {

using Names = std::vector<std::string>;

NamedMatrix read_text(const std::string& text, const std::string& name = "m.csv") {
  return read_matrix(Scratch().write(name, text));
}

auto reading(const std::string& text, const std::string& name = "m.csv") {
  return [=] { read_text(text, name); };
}

const SignMatrix kTwoByThree(2, Sightings{{0}, {1}, {0, 1}});
const std::string kBanner = "%%MatrixMarket matrix ";

}  // namespace

TEST(MatrixTable, ReadsTheWaysPeopleSaveIt) {
  for (const std::string text : {
           "view,a,b,c\nx,1,-1,1\ny,-1,1,1\n",
           "Survey\r\n\r\nPhoto;a;b;c\r\nx;1,0;0;+1\r\n;;;\r\ny;-1,00;1;1\r\n",
           "a,b,c,View\n1,0,1,x\n0,1,1,y\n",
           "view,a,,b,c\nx,1,,0,1\ny,0,,1,1\n",
           ",a,b,c\nx,True,False,True\ny,FALSE,TRUE,TRUE",
           "view\ta\tb\tc\t\nx\t1.000e+00\t0\t1\t\ny\t0\t1\t1\t\n",
       }) {
    const NamedMatrix matrix = read_text(text);
    EXPECT_EQ(matrix.signs, kTwoByThree) << text;
    EXPECT_EQ(matrix.views, Names({"x", "y"})) << text;
    EXPECT_EQ(matrix.features, Names({"a", "b", "c"})) << text;
  }
}

TEST(MatrixTable, TellsNamesFromSigns) {
  for (const std::string text : {"1,0,1\n0,1,1\n", "a,b,c\n1,0,1\n0,1,1\n", "x,1,0,1\ny,0,1,1\n",
                                 ",0,1,2\n0,1,0,1\n1,0,1,1\n", "view,101,205,7\n0,1,0,1\n1,0,1,1\n"}) {
    EXPECT_EQ(read_text(text).signs, kTwoByThree) << text;
  }
  EXPECT_EQ(read_text("1,0,1\n0,1,1\n").features, Names({"f0", "f1", "f2"}));
  EXPECT_EQ(read_text("a,b,c\n1,0,1\n0,1,1\n").views, Names({"v0", "v1"}));
  EXPECT_EQ(read_text("view,a\nx,1\n").signs, SignMatrix(1, Sightings{{0}}));
}

TEST(MatrixTable, RefusesTotalsThatCouldPassForSigns) {
  const std::string diagonal = "view,a,b,c\nx,1,0,0\ny,0,1,0\nz,0,0,1\n";
  for (const std::string name : {"Total", "SUM", "Grand total:", "Summe", "Average (n=3)", ""}) {
    EXPECT_THAT(reading(diagonal + name + ",1,1,1\n"), refuses("line 5", name, "sum up"));
  }
  EXPECT_THAT(reading("a,b\n1,-1\n-1,1\n0,0\n"), refuses("line 4", "sum up"));
  EXPECT_THAT(reading("view,a,b,Total\nx,1,0,1\ny,0,1,1\n"), refuses("last column", "'Total'"));
  EXPECT_EQ(read_text(diagonal + "total.jpg,1,1,1\n").signs.views(), 4);
  EXPECT_EQ(read_text("a,b\n1,-1\n-1,1\n-1,-1\n").signs.views(), 3);
}

TEST(MatrixTable, FaultsNameTheRowAndColumn) {
  EXPECT_THAT(reading("view,a,b\nx,1,1\ny,1,2\n"), refuses("line 3", "column 3", "'y'", "'b'", "not a sign"));
  EXPECT_THAT(reading("view,a,b\nx,1,1\ny,,1\n"), refuses("line 3", "column 2", "empty cell"));
  EXPECT_THAT(reading("view,a,b\nx,1,1\ny,1\n"), refuses("line 3", "column 3", "'y'"));
  EXPECT_THAT(reading("a,b\n1,1\n0,1\nl,0\n1,0\n"), refuses("row 3", "column 1", "not a sign"));
  EXPECT_THAT(reading("view,a,b\n"), refuses("no rows"));
  EXPECT_THAT(reading("view a b\nx 1 1\n"), refuses("m.csv"));
  EXPECT_THAT(reading(kBanner + "coordinate pattern general\n1 1 1\n1 1\n"), refuses("m.csv"));
}

TEST(MatrixMarket, ReadsEveryLayout) {
  for (const std::string text :
       {"coordinate pattern general\n% note\n2 3 4\n1 1\n2 2\n1 3\n2 3",
        "COORDINATE Real general\r\n\r\n2\t3 5\r\n1 1 1.0\r\n2 1 -1e0\r\n2 2 1\r\n 1 3 1 \r\n2 3 1\r\n",
        "array integer general\n2 3\n1\n-1\n0\n1\n1\n1\n% end\n"}) {
    EXPECT_EQ(read_text(kBanner + text, "m.MTX").signs, kTwoByThree) << text;
  }
  EXPECT_EQ(read_text(kBanner + "array integer symmetric\n2 2\n0\n1\n1\n", "m.mtx").signs,
            SignMatrix(2, Sightings{{1}, {0, 1}}));
}

TEST(MatrixMarket, FaultsNameTheLine) {
  const std::string start = kBanner + "coordinate integer general\n";
  EXPECT_THAT(reading(start + "2 2 1\n3 1 1\n", "m.mtx"), refuses("line 3", "from 1 to 2"));
  EXPECT_THAT(reading(start + "2 2 1\n2 1 5\n", "m.mtx"), refuses("line 3", "row 2, column 1", "not a sign"));
  EXPECT_THAT(reading(start + "2 2 2\n1 1 1\n", "m.mtx"), refuses("ends before its last entry"));
  EXPECT_THAT(reading(start + "2 2 1\n1 1 1\n2 2 1\n", "m.mtx"), refuses("line 4", "more entries"));
  EXPECT_THAT(reading(start + "2 2 1\n1 1 1 1\n", "m.mtx"), refuses("line 3", "more than"));
  EXPECT_THAT(reading(kBanner + "array complex general\n", "m.mtx"), refuses("line 1", "complex"));
  EXPECT_THAT(reading("", "m.mtx"), refuses("is empty"));
}

TEST(MatrixFiles, SizesPastTheLimitsAreRefused) {
  for (const std::string size : {"1000001 1 0", "30000 30000 0", "9000000000000000000 9000000000000000000 0"}) {
    EXPECT_THAT(reading(kBanner + "coordinate pattern general\n" + size, "m.mtx"), refuses("past the limit"));
  }
  std::string tall = "view,a\n";
  for (int i = 0; i <= kMostMatrixSide; ++i) {
    tall += "x,1\n";
  }
  EXPECT_THAT(reading(tall), refuses("past the limit"));
}

TEST(MatrixFiles, AwkwardNamesStayTextAndReadBack) {
  Random random(1);
  const Names names{"=1+1", "@cmd", "a,\"b\"", "two\nlines", " é ", "-1", "'=x"};
  const NamedMatrix matrix{add_noise(SignMatrix(7, 7), 0.5, random), names, names};
  for (const auto& [file, write] : {std::pair("m.csv", &write_matrix_csv), {"m.mtx", &write_matrix_market}}) {
    std::ostringstream out;
    write(out, matrix);
    EXPECT_THAT(out.str(), testing::Not(testing::ContainsRegex("[,\n][=@]")));
    const NamedMatrix again = read_text(out.str(), file);
    EXPECT_EQ(again.signs, matrix.signs);
    EXPECT_EQ(again.views, names);
    EXPECT_EQ(again.features, names);
  }
}

TEST(MatrixFiles, ALargeMatrixIsWrittenAsMatrixMarket) {
  const Scratch scratch;
  NamedMatrix matrix{SignMatrix(2001, 5000), Names(2001, "v"), Names(5000, "f")};
  matrix.signs.set(2000, 4999);
  OutputFolder folder(scratch.path() / "out", "test");
  write_matrix(folder, "matrix", matrix);
  folder.commit();
  EXPECT_EQ(read_matrix(scratch.path() / "out/matrix.mtx").signs, matrix.signs);
}

}  // namespace vantage
