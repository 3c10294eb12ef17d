#include "vantage/images/listing.h"

#include <gmock/gmock.h>
#include <unistd.h>

#include "scratch.h"
#include "vantage/core/error.h"
#include "vantage/images/load.h"
#include "vantage/io/output_folder.h"

namespace vantage {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::vector<std::string> names_of(const std::vector<ImageFile>& files) {
  std::vector<std::string> names;
  names.reserve(files.size());
  for (const ImageFile& file : files) {
    names.push_back(file.name);
  }
  return names;
}

TEST(Listing, TakesPicturesUnderAnyNameAndNothingElse) {
  const Scratch scratch;
  for (const char* name : {"b é,\".JPG", "sub/a.png", "phone.HEIC", "raw.cr2", ".DS_Store", "._b.jpg", "Thumbs.db",
                           "b.xmp", "truth.csv", ".cache/c.jpg", "Masks/phone.png", "sub/a.png.png"}) {
    scratch.write(name);
  }
  OutputFolder earlier(scratch.path() / "old", "test");
  earlier.write("c.png", "");
  earlier.commit();
  scratch.write("no extension", "\xFF\xD8\xFF\xE0");
  scratch.write("b.jpg_original", "\xFF\xD8\xFF\xE0");
  for (const fs::path& folder : {scratch.path(), scratch.path() / "", scratch.path() / "."}) {
    EXPECT_THAT(names_of(list_images(folder)),
                ElementsAre("b é,\".JPG", "no extension", "phone.HEIC", "raw.cr2", "sub/a.png"));
  }
}

TEST(Listing, FollowsLinksButNotLoops) {
  const Scratch scratch;
  const fs::path root = scratch.write("root/real/a.jpg").parent_path().parent_path();
  fs::create_symlink(scratch.write("outside/b.jpg").parent_path(), root / "more");
  fs::create_symlink(scratch.write("c.jpg"), root / "c.jpg");
  fs::create_symlink("real", root / "alias");
  fs::create_symlink("..", root / "real/up");
  fs::create_symlink("..", root / "up");
  fs::create_symlink("self.jpg", root / "self.jpg");
  EXPECT_THAT(names_of(list_images(root)), ElementsAre("c.jpg", "more/b.jpg", "real/a.jpg", "self.jpg"));
}

TEST(Listing, FindsMasks) {
  const Scratch scratch;
  scratch.write("images/a.jpg");
  scratch.write("images/b.jpg");
  const fs::path mask = scratch.write("masks/a.jpg.png");
  for (const auto& files :
       {list_images(scratch.path()), list_images(scratch.path() / "images", {.masks = mask.parent_path()})}) {
    ASSERT_EQ(files.size(), 2);
    EXPECT_EQ(files[0].mask, mask);
    EXPECT_EQ(files[1].mask, "");
  }
  EXPECT_THAT([&] { list_images(scratch.path() / "images", {.masks = scratch.path()}); },
              ThrowsMessage<InputError>(HasSubstr("must be named a.jpg.png")));
}

TEST(Listing, FindsMasksAsEachToolNamesThem) {
  for (const auto& [image, mask] : {std::pair("a.jpg", "a_mask.png"),
                                    {"a.JPG", "masks/a.jpg"},
                                    {"a.jpg", "Mask/mask_a.png"},
                                    {"image/000012.png", "mask/012.png"},
                                    {"top/images/x/a.jpg", "top/masks/x/a.jpg.png"},
                                    {"gas_mask.jpg", "masks/gas_mask.png"}}) {
    const Scratch scratch;
    scratch.write(image);
    const fs::path written = scratch.write(mask);
    const std::vector<ImageFile> files = list_images(scratch.path());
    ASSERT_THAT(names_of(files), ElementsAre(image));
    EXPECT_EQ(files.front().mask, written);
  }
}

TEST(Listing, FindsAProjectsMasksFromAnyPartOfItsImages) {
  const Scratch scratch;
  scratch.write("images/top/a.jpg");
  const fs::path mask = scratch.write("masks/top/a.jpg.png");
  for (const char* source : {"images", "images/", "images/.", "images/top", "images/top/a.jpg"}) {
    EXPECT_EQ(list_images(scratch.path() / source).front().mask, mask) << source;
  }
  const fs::path nearer = scratch.write("images/top/masks/a.png");
  for (const char* source : {"images", "images/top/a.jpg"}) {
    EXPECT_EQ(list_images(scratch.path() / source).front().mask, nearer) << source;
  }
}

TEST(Listing, LeavesTheMasksOfAnotherCaptureBesideIt) {
  const Scratch scratch;
  for (const char* name : {"masks/a.png", "teapot/a.jpg", "photos/b.jpg"}) {
    scratch.write(name);
  }
  EXPECT_EQ(list_images(scratch.path() / "teapot").front().mask, "");
  EXPECT_EQ(list_images(scratch.path() / "photos").front().mask, "");
}

TEST(Listing, RefusesMasksThatMatchNoImage) {
  const Scratch scratch;
  scratch.write("images/a.jpg");
  scratch.write("masks/b.png");
  EXPECT_THAT([&] { list_images(scratch.path()); }, ThrowsMessage<InputError>(HasSubstr("no mask matches")));
}

TEST(Listing, SkipsReducedCopiesButNotASecondRingOfLikeName) {
  const Scratch scratch;
  scratch.write("images/a.png", "P5 4 4 255\n0123456789abcdef");
  scratch.write("images_2/a.png", "P5 2 2 255\n0123");
  scratch.write("images_3/a.png", "P5 4 4 255\n0123456789abcdef");
  for (const char* name : {"masks/a.png", "masks_2/a.png", "depths/a.png", "dense/images/a.png"}) {
    scratch.write(name);
  }
  const std::vector<ImageFile> files = list_images(scratch.path());
  EXPECT_THAT(names_of(files), ElementsAre("images/a.png", "images_3/a.png"));
  EXPECT_EQ(files.front().mask, scratch.path() / "masks/a.png");
}

TEST(Listing, TakesOnePictureWithItsMask) {
  const Scratch scratch;
  scratch.write("b.jpg");
  const fs::path mask = scratch.write("a_mask.png");
  const std::vector<ImageFile> files = list_images(scratch.write("a.jpg"));
  ASSERT_THAT(names_of(files), ElementsAre("a.jpg"));
  EXPECT_EQ(files.front().mask, mask);
}

TEST(Listing, GivesAnUnreadableSubfolderARowOfItsOwn) {
  const Scratch scratch;
  const fs::path locked = scratch.write("locked/b.jpg").parent_path();
  scratch.write("obj1__0.png");
  fs::permissions(scratch.path(), fs::perms::all);
  fs::permissions(locked, fs::perms::none);
  // Root may read anything, so it stands down for the moment.
  constexpr uid_t kNobody = 65534;
  const uid_t user = geteuid();
  ASSERT_EQ(seteuid(user == 0 ? kNobody : user), 0);
  const std::vector<ImageFile> files = list_images(scratch.path());
  ASSERT_EQ(seteuid(user), 0);
  fs::permissions(locked, fs::perms::owner_all);
  ASSERT_THAT(names_of(files), ElementsAre("locked", "obj1__0.png"));
  EXPECT_THAT(load_image(files.front()).cause, HasSubstr("Permission denied"));
  EXPECT_EQ(files.back().object, 1);
}

TEST(Listing, RefusesMissingEmptyAndOverfullFolders) {
  const Scratch scratch;
  EXPECT_THAT([&] { list_images(scratch.path() / "gone"); }, ThrowsMessage<InputError>(HasSubstr("No such file")));
  EXPECT_THAT([&] { list_images(scratch.path()); }, ThrowsMessage<InputError>(HasSubstr("no images")));
  scratch.write("a.jpg");
  scratch.write("b.jpg");
  EXPECT_THAT([&] { list_images(scratch.path(), {.max_images = 1}); },
              ThrowsMessage<InputError>(HasSubstr("more than 1 images")));
}

TEST(Coil, NamesGiveTheObjectAndTheAngle) {
  for (const int step : {1, 5}) {
    const Scratch scratch;
    for (int view = 0; view < 72; ++view) {
      scratch.write("obj12__" + std::to_string(view * step) + ".png");
      scratch.write("obj3__" + std::to_string(view * step) + ".png");
    }
    const std::vector<ImageFile> files = list_images(scratch.path());
    EXPECT_THAT(coil_objects(files), ElementsAre(3, 12));
    const std::vector<ImageFile> views = pick_views(files, 12, 4, 2);
    ASSERT_EQ(views.size(), 18);
    EXPECT_EQ(views[1].true_angle, 30);
    EXPECT_EQ(views[1].name, "obj12__" + std::to_string(6 * step) + ".png");
    EXPECT_THROW(pick_views(files, 4), InputError);

    scratch.write("other.png");
    EXPECT_TRUE(coil_objects(list_images(scratch.path())).empty());
  }
}

}  // namespace
}  // namespace vantage
