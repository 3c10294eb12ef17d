import re
from pathlib import Path

from harness import BUILD, SOURCE, ProgramTest, column


class Package(ProgramTest):
    def assert_true_order(self, found, photos):
        truth = column(photos / "truth.csv", "image")
        self.assertCountEqual(found, truth)
        start = found.index(truth[0])
        self.assertIn(found[start + 1 :] + found[:start], [truth[1:], truth[:0:-1]])

    def test_the_deb_names_its_libraries_and_runs_the_main_job(self):
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder)
        (package,) = self.folder.glob("vantage_*.deb")
        depends = self.call("dpkg-deb", "--field", package, "Depends").stdout
        for library in ["libopencv-features2d", "libcsv", "libyaml-cpp", "libcurl", "libarchive"]:
            self.assertIn(library, depends)
        self.call("dpkg-deb", "--extract", package, "root")
        program = self.folder / "root/usr/bin/vantage"
        photos = self.render("photos")
        self.call(program, "run", "root/usr/share/vantage/config/default.yaml", "--images", photos, "--out", "result")
        self.assert_true_order(column(self.folder / "result/views.csv", "image"), photos)
        refusal = self.call(program, "datasets", "pull", "coil-20", "--from", photos / "truth.csv", status=2)
        self.assertIn("cannot unpack", refusal.stderr)

    def test_a_program_built_for_avx_runs_with_the_installed_libraries(self):
        self.call("cmake", "--install", BUILD, "--prefix", self.folder / "prefix")
        for file in (self.folder / "prefix").rglob("*.cmake"):
            self.assertNotRegex(file.read_text(), f"{re.escape(str(SOURCE))}/")
        # With AVX, Eigen would align and free its objects otherwise than the libraries do.
        flags = "-mavx2" if " avx2" in Path("/proc/cpuinfo").read_text() else ""
        options = [f"-DCMAKE_PREFIX_PATH={self.folder}/prefix", f"-DCMAKE_CXX_FLAGS={flags}"]
        self.call("cmake", SOURCE / "tests/program/example", "-B", "b", *options)
        self.call("cmake", "--build", "b")
        photos = self.render("photos")
        self.assert_true_order(self.call(self.folder / "b/order_photos", photos).stdout.split()[::2], photos)

    def test_is_built_for_any_x86_64(self):
        self.assertNotRegex((BUILD / "compile_commands.json").read_text(), r"-march|-mavx|-mfma|-msse[34]")
