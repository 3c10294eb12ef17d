#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <map>

#include "input_error.h"
#include "scratch.h"
#include "vantage/io/output_file.h"
#include "vantage/io/output_folder.h"

namespace vantage {
namespace {

using Files = std::map<std::string, std::string>;

Files files_in(const fs::path& folder) {
  Files files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file() && entry.path().filename() != ".vantage-result") {
      files[entry.path().lexically_relative(folder)] = contents(entry);
    }
  }
  return files;
}

void write_result(const fs::path& folder, const Files& files, const std::vector<fs::path>& inputs = {}) {
  OutputFolder out(folder, inputs);
  for (const auto& [name, bytes] : files) {
    out.write(name, bytes);
  }
  out.commit();
}

void write_file(const fs::path& file, const std::string& bytes, const std::vector<fs::path>& inputs = {}) {
  OutputFile out(file, "ours", inputs);
  out.stream() << bytes;
  out.commit();
}

/// Makes writes past 1,000 bytes fail, as on a full disk.
class FullDisk {
 public:
  FullDisk() {
    std::signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{1000, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  ~FullDisk() { setrlimit(RLIMIT_FSIZE, &before_); }

 private:
  rlimit before_{};
};

/// Runs from outside the output folder, which is then swapped whole, and from inside, where files are moved singly.
class Output : public testing::TestWithParam<bool> {
 protected:
  Output() {
    write_result(out, earlier);
    fs::current_path(GetParam() ? out : scratch.path());
  }
  ~Output() override { fs::current_path(start); }

  const fs::path start = fs::current_path();
  const Scratch scratch;
  const fs::path out = scratch.path() / "new/out";
  const Files earlier{{"a.csv", "1"}, {"sub/b \"\n.csv", "2"}};
};

TEST_P(Output, ReplacesAnEarlierResultAndLeavesNothingElse) {
  write_result(out.string() + "/", {{"a.csv", "3"}, {"c.csv", "4"}});
  EXPECT_EQ(files_in(scratch.path()), (Files{{"new/out/a.csv", "3"}, {"new/out/c.csv", "4"}}));
  EXPECT_FALSE(fs::exists(out / "sub"));
  EXPECT_TRUE(is_result_folder(out) && !is_result_folder(out.parent_path()));
  EXPECT_EQ(fs::current_path(), GetParam() ? out : scratch.path());
}

TEST_P(Output, KeepsWhatTheUserAdded) {
  scratch.write(out / "sub/notes.txt", "mine");
  write_result(out / "placed", {{"p", "5"}});
  fs::create_directory_symlink(scratch.path(), out / "link");
  for (int run = 0; run < 2; ++run) {
    write_result(out, {{"a.csv", "3"}});
    EXPECT_EQ(files_in(out), (Files{{"a.csv", "3"}, {"sub/notes.txt", "mine"}, {"placed/p", "5"}}));
    EXPECT_TRUE(fs::is_symlink(out / "link") && is_result_folder(out / "placed"));
  }
}

TEST_P(Output, NeverOverwritesTheUsersFiles) {
  scratch.write(out / "c.csv", "mine");
  EXPECT_THAT([&] { write_result(out, {{"c.csv", "4"}}); }, refuses("c.csv", "in the way"));
  scratch.write(out / "a.csv", "9");
  EXPECT_THAT([&] { write_result(out, {}); }, refuses("a.csv was changed"));
  EXPECT_THAT([&] { write_result(scratch.path(), {}); }, refuses("neither empty nor"));
  EXPECT_THAT([&] { write_result(out / "c.csv", {}); }, refuses("is a file"));
  EXPECT_EQ(files_in(out), (Files{{"a.csv", "9"}, {"c.csv", "mine"}, *earlier.rbegin()}));
}

TEST_P(Output, NeverReplacesAnInput) {
  fs::create_symlink(out / "a.csv", scratch.path() / "link");
  for (const fs::path& input : {out, out / "sub", out / "a.csv", scratch.path() / "link"}) {
    EXPECT_THAT([&] { write_result(out, {}, {input}); }, refuses("its input"));
  }
  EXPECT_NO_THROW(write_result(out, earlier, {scratch.path(), "", "-"}));
  EXPECT_THAT([&] { write_result(out, {{"../x", ""}}); }, refuses("outside"));
}

TEST_P(Output, SurvivesAKillAndClearsUpAfterIt) {
  const auto die_while_writing = [&] {
    OutputFolder folder(out);
    folder.write("a.csv", "half");
    std::raise(SIGKILL);
  };
  EXPECT_EXIT(die_while_writing(), testing::KilledBySignal(SIGKILL), "");
  EXPECT_EQ(contents(out / "a.csv"), "1");
  write_result(out, {{"c.csv", "4"}});
  EXPECT_EQ(files_in(scratch.path()), (Files{{"new/out/c.csv", "4"}}));
}

TEST_P(Output, SurvivesAFullDisk) {
  {
    const FullDisk full;
    EXPECT_THAT([&] { write_result(out, {{"a.csv", std::string(2000, 'x')}}); }, refuses("cannot write", "out/a.csv"));
  }
  EXPECT_EQ(files_in(out), earlier);
  EXPECT_EQ(files_in(scratch.path()).size(), earlier.size());
}

TEST_P(Output, RefusesASecondWriter) {
  OutputFolder first(out);
  first.write("a.csv", "3");
  EXPECT_THAT([&] { write_result(out, earlier); }, refuses("another run"));
  first.commit();
  EXPECT_EQ(files_in(out), (Files{{"a.csv", "3"}}));
}

TEST_P(Output, NestsResults) {
  OutputFolder whole(out);
  write_result(whole.path("obj1"), {{"a", "1"}});
  whole.commit();
  write_result(out / "obj1", {{"b", "2"}});
  EXPECT_EQ(files_in(out), (Files{{"obj1/b", "2"}}));
  write_result(out, earlier);
  EXPECT_EQ(files_in(out), earlier);
}

INSTANTIATE_TEST_SUITE_P(FromInside, Output, testing::Bool());

TEST(OutputFile, ReplacesOnlyItsOwnKind) {
  const Scratch scratch;
  const fs::path file = scratch.path() / "new/file";
  write_file(file, "ours 1");
  write_file(file, "ours 2");
  EXPECT_THAT([&] { write_file(file, "ours 3", {file}); }, refuses("is an input"));
  EXPECT_THAT([&] { write_file(scratch.write("mine", "mine"), "ours"); }, refuses("not an earlier output"));
  EXPECT_THAT([&] { write_file(scratch.path(), "ours"); }, refuses("is a folder"));
  OutputFile(file, "ours").stream() << "never committed";
  {
    const FullDisk full;
    EXPECT_THAT([&] { write_file(file, std::string(2000, 'x')); }, refuses("cannot write"));
  }
  EXPECT_EQ(files_in(scratch.path()), (Files{{"new/file", "ours 2"}, {"mine", "mine"}}));
}

}  // namespace
}  // namespace vantage
