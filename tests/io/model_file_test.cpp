#include "vantage/io/model_file.h"

#include <nlohmann/json.hpp>

#include "input_error.h"
#include "scratch.h"
#include "vantage/io/json.h"

namespace vantage {
namespace {

class SavedModel : public testing::Test {
 protected:
  SavedModel() {
    ModelFile model("toy", 2);
    model.set_number("n", 3);
    model.set_text("t", "caf\xE9\n");
    model.set_texts("names", {"a", "", "b"});
    model.set_array("a", std::vector{1.5F, -2.F});
    model.set_number("nan", std::nan(""));
    bytes = model.bytes();
  }
  ModelFile load(const std::string& file, const char* kind = "toy", int version = 2) {
    return ModelFile::load(scratch.write("m", file), kind, version);
  }

  Scratch scratch;
  std::string bytes;
};

TEST_F(SavedModel, ReadsBack) {
  const ModelFile model = load(bytes, "toy", 3);
  EXPECT_EQ(model.version(), 2);
  EXPECT_EQ(model.integer("n", 0, 3), 3);
  EXPECT_EQ(model.text("t"), "caf\xE9\n");
  EXPECT_THAT(model.texts("names"), testing::ElementsAre("a", "", "b"));
  EXPECT_THAT(model.array<float>("a", 2), testing::ElementsAre(1.5F, -2.F));
}

TEST_F(SavedModel, RefusesEveryCutAndEveryChangedByte) {
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    std::string changed = bytes;
    changed[at] ^= 4;
    EXPECT_THAT([&] { load(changed); }, refuses("damaged"));
    EXPECT_THAT([&] { load(bytes.substr(0, at)); }, refuses("damaged"));
  }
}

TEST_F(SavedModel, RefusesWhatWasNotAskedFor) {
  EXPECT_THAT([&] { load(bytes, "hand"); }, refuses("'toy', not 'hand'"));
  EXPECT_THAT([&] { load(bytes, "toy", 1); }, refuses("version 2", "newer release"));
  const ModelFile model = load(bytes);
  EXPECT_THAT([&] { return model.array<float>("a", 3); }, refuses("wrong size"));
  EXPECT_THAT([&] { return model.array<int>("a"); }, refuses("no a of type i32"));
  EXPECT_THAT([&] { return model.integer("n", 0, 2); }, refuses("out of range"));
  EXPECT_THAT([&] { return model.number("nan"); }, refuses("not a number"));
}

TEST(JsonText, SurvivesANameThatIsNotUtf8) { EXPECT_EQ(json_text(Json("caf\xE9.png"), -1), "\"caf\uFFFD.png\""); }

}  // namespace
}  // namespace vantage
