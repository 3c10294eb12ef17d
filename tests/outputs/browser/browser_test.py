"""Uses the report and the spin's viewer in Chromium, with real input. SCREENSHOTS names a folder for pictures."""

import base64
import csv
import io
import os
import re
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

import numpy as np
from PIL import Image
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

FLAGS = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"
HOSTILE = '</script><img src=x onerror=alert(1)><!-- "&amp;\ufffd.png'
READ_PIXEL = """const [canvas, x, y] = arguments;
    const pen = canvas.getContext('2d');
    return [...pen.getImageData(canvas.width * x, canvas.height * y, 1, 1).data]"""


def decoded(png):
    return np.array(Image.open(io.BytesIO(png)))


class Pages(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        subprocess.run([os.environ["REPORT_PAGES"]], cwd=cls.folder, check=True)
        options = webdriver.ChromeOptions()
        for flag in FLAGS.split() + ["disable-sync", "disable-dev-shm-usage"] + ["no-sandbox"] * (os.geteuid() == 0):
            options.add_argument(f"--{flag}")
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        cls.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self):
        self.assertEqual([entry for entry in self.browser.get_log("browser") if entry["level"] == "SEVERE"], [])

    def open(self, page, width=1280, height=2600, theme="light", scale=1):
        metrics = {"width": width, "height": height, "deviceScaleFactor": scale, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        self.set_theme(theme)
        self.browser.get((self.folder / f"{page}.html").as_uri())

    def set_theme(self, theme):
        features = [{"name": "prefers-color-scheme", "value": theme}]
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def count(self, selector):
        return self.browser.execute_script("return document.querySelectorAll(arguments[0]).length", selector)

    def rank(self):
        return int(self.find("#spin-rank").get_property("value"))

    def feature(self):
        return self.find("#feature-choice").get_property("value")

    def click(self, selector, right=0, down=0):
        ActionChains(self.browser, 0).move_to_element_with_offset(self.find(selector), right, down).click().perform()

    def drag(self, selector, right, down=0):
        ActionChains(self.browser, 0).drag_and_drop_by_offset(self.find(selector), right, down).perform()

    def drawing(self, selector):
        return self.browser.execute_script("return arguments[0].toDataURL()", self.find(selector))

    def pixels(self, selector):
        return decoded(base64.b64decode(self.drawing(selector).split(",")[1]))

    def press(self, *keys):
        ActionChains(self.browser, 0).send_keys(*keys).perform()

    def type(self, selector, text):
        self.find(selector).send_keys(Keys.CONTROL + "a" + Keys.NULL, text)

    def until(self, condition):
        WebDriverWait(self.browser, 30, 0.02).until(lambda _: condition())

    def test_verdict_and_names_stay_text(self):
        self.open("ring")
        self.assertIn("Ambiguous", self.find("h1").text)
        self.assertIn("72 of 73 images placed on a full turn", self.find("#verdict-facts").text)
        self.assertIn(HOSTILE, self.find("#reasons").text)
        self.assertIn("<b>phone</b>.heic: unsupported (convert it to JPEG)", self.find("#left-out").text)
        self.find("#reasons figure:last-child .tile").click()
        self.assertIn(HOSTILE, self.find("#spin-caption").text)
        self.assertEqual(self.count("img[src=x]"), 0)
        self.assertEqual([self.count(f"#sheet .{kind}") for kind in ("tile", "truth", "training")], [72, 72, 18])

    def test_the_truth_is_aligned(self):
        self.open("ring")
        self.assertEqual(self.find("#sheet .tile:nth-child(4) .truth").text, "true 15°")

    def test_size(self):
        self.assertLess((self.folder / "ring.html").stat().st_size, 5e6)
        self.assertLess((self.folder / "large.html").stat().st_size, 15e6)

    def test_spin(self):
        self.open("ring")
        self.assertEqual(self.rank(), 20)
        spin = self.find("#spin")
        self.drag("#spin", -spin.size["width"] // 4)
        self.assertEqual(self.rank(), 38)
        before = self.drawing("#spin")
        spin.send_keys(Keys.HOME, Keys.LEFT)
        self.assertEqual(self.rank(), 71)
        self.until(lambda: self.drawing("#spin") != before)
        self.find("#play").click()
        self.until(lambda: self.rank() != 71)
        self.find("#play").click()
        self.assertEqual(self.find("#play").text, "Play")

    def test_an_arc_stops_at_its_ends(self):
        self.open("arc")
        self.find("#spin").send_keys(Keys.LEFT)
        self.assertEqual(self.rank(), 0)
        self.assertIn("open arc of 200°", self.find("#verdict-facts").text)

    def test_sheet_circle_and_matrix_pick(self):
        self.open("ring")
        self.find("#sheet .tile:nth-child(6)").click()
        self.assertEqual(self.rank(), 5)
        self.click("#viewpoints", 0, -150)
        self.assertEqual(self.rank(), 18)
        self.click("#viewpoints", -80, 0)
        on_arc = self.feature()
        self.assertNotEqual(on_arc, "known")
        self.click("#matrix", 300, 2)
        self.assertEqual(self.rank(), 36)
        self.assertRegex(self.find("#matrix-caption").text, f"^{self.feature()} in v36.png")
        self.assertNotEqual(self.feature(), on_arc)
        self.find("#matrix-zoom").click()
        self.assertGreater(self.find("#matrix").size["width"], 4000)

    def test_the_surest_error_is_shown_beside_true_sightings(self):
        self.open("ring")
        first = "#leading-errors figure:first-child"
        self.assertRegex(
            self.find(f"{first} figcaption").text, r"^known spurious in v50.png: seen from \d+°, but visible"
        )
        self.assertEqual([self.count(f"{first} .tile.{kind}") for kind in ("spurious", "correct")], [1, 3])
        self.find(f"{first} figcaption button").click()
        self.assertEqual((self.feature(), self.rank()), ("known", 50))

    def test_inspector(self):
        self.open("ring")
        self.type("#feature-choice", "known")
        self.assertIn("known: 6 correct, 1 spurious, 0 misplaced, 1 missed", self.find("#patches-caption").text)
        self.assertEqual([self.count(f"#patches .{kind}") for kind in ("correct", "spurious", "missed")], [6, 1, 1])
        self.find("#error-rows tr:nth-child(2) button").click()
        self.assertEqual(self.feature(), self.find("#error-rows tr:nth-child(2) button").text)
        self.type("#feature-choice", "known")
        self.find("#patches .spurious").click()
        self.assertEqual(self.rank(), 50)
        self.assertEqual(self.find("#error-rows tr").text.split(), ["known", "spurious", "60", "40", "2.00"])
        # The 4:3 picture fills eight ninths of the 3:2 canvas's width.
        spot = (0.5 + (60 / 200 - 0.5) * 8 / 9, 40 / 150)
        self.until(lambda: self.browser.execute_script(READ_PIXEL, self.find("#marked"), *spot) == [213, 94, 0, 255])
        Select(self.find("#image-choice")).select_by_index(0)
        self.assertEqual(self.rank(), 20)
        self.find("#next-feature").click()
        self.assertNotEqual(self.feature(), "known")

    def test_sphere_turns_and_picks(self):
        self.open("sphere")
        self.click("#viewpoints")
        facing = self.rank()
        elevation = int(re.search(r"elevation (\d+)", self.find("#spin-caption").text)[1])
        self.assertAlmostEqual(elevation, 30, delta=12)
        self.drag("#viewpoints", 0, 215)
        self.assertEqual(self.rank(), facing)
        self.click("#viewpoints")
        self.assertEqual(self.rank(), 59)
        self.find("#spin").send_keys(Keys.DOWN)
        self.assertLess(self.rank(), 59)

    def test_thousands_of_views(self):
        self.open("large")
        self.assertEqual(self.count("#sheet .tile"), 3600)
        self.click("#viewpoints", -150, 0)
        self.assertAlmostEqual(self.rank(), 1800, delta=8)
        self.assertIn("of 1,500 features", self.find("#matrix-caption").text)

    def test_troubled_images_are_named_at_the_top(self):
        self.open("ring", height=700)
        self.assertEqual(self.find("#flagged").text, "v20.png: a place is smudged or covered")
        self.assertIn("v30.png", self.find("#verdict #unchecked").text)
        self.assertEqual(self.count("#reasons .tile"), 2)
        self.press(Keys.RIGHT)
        self.find("#flagged a").click()
        self.assertEqual(
            self.find("#finding").text, "✕ Fail v20.png: a place is smudged or covered (error score 2.50)."
        )
        self.assertLess(
            self.browser.execute_script("return arguments[0].getBoundingClientRect().top", self.find("#finding")), 700
        )
        self.assertIn("v21.png", self.find("#reference").text)
        outline = (0.5 + (160 / 200 - 0.5) * 8 / 9, 110 / 150)
        self.until(
            lambda: self.browser.execute_script(READ_PIXEL, self.find("#marked"), *outline) == [240, 228, 66, 255]
        )
        self.assertEqual(Select(self.find("#image-choice")).options[1].text, "unchecked · v30.png")

    def test_the_page_shows_what_was_checked_and_links_to_the_files(self):
        def contrast(selector):
            picture = decoded(self.find(selector).screenshot_as_png)[:, :, 1]
            return picture[picture.shape[0] * 9 // 10, 300:-300].std()

        Image.new("RGB", (800, 600), "red").save(self.folder / "sharp/my #1 photos/100% v0.png")
        self.open("sharp/report", height=1900, scale=2)
        self.until(lambda: contrast("#spin") > 80)
        time.sleep(0.3)
        self.assertGreater(min(contrast("#spin"), contrast("#marked")), 80)
        self.assertTrue(self.find("#finding a").get_property("href").endswith("/my%20%231%20photos/100%25%20v0.png"))
        self.assertTrue(self.find("#left-out a").get_property("href").endswith("/my%20%231%20photos/broken%F6.jpg"))
        self.assertNotIn(self.folder.name, (self.folder / "sharp/report.html").read_text())
        self.open("alone", height=1900, scale=2)
        self.assertEqual(self.count("#finding a, #left-out a"), 0)
        self.assertIn("row 0", self.find("#spin-caption").text)

    def test_the_picked_column_is_outlined_and_in_sight(self):
        self.open("ring")
        for zoomed in (False, True):
            self.type("#feature-choice", "known")
            matrix = self.pixels("#matrix")
            left, right = np.flatnonzero((matrix == (0, 158, 115, 255)).all(2).mean(0) > 0.9)
            column = matrix[2::4, (left + right) // 2]
            self.assertEqual(np.flatnonzero(column[:, 3]).tolist(), [17, 18, 19, 20, 21, 22, 23, 50])
            frame = self.find("#matrix").find_element(By.XPATH, "..")
            self.assertTrue(0 <= left - frame.get_property("scrollLeft") < frame.size["width"], zoomed)
            self.type("#feature-choice", "f3999")
            self.find("#matrix-zoom").click()

    def test_back_returns_to_the_picked_image(self):
        self.open("ring")
        self.find("#sheet .tile:nth-child(6)").click()
        self.browser.get((self.folder / "empty.html").as_uri())
        self.browser.back()
        self.assertEqual(self.rank(), 5)
        self.assertIn("v5.png", Select(self.find("#image-choice")).first_selected_option.text)
        self.browser.refresh()
        self.assertIn("v5.png", self.find("#finding").text)
        self.assertIn("v5.png", Select(self.find("#image-choice")).first_selected_option.text)

    def test_search_moves_the_sphere_and_the_sheet_and_patches_keep_their_places(self):
        self.open("crowded")
        self.type("#search", "V290.")
        self.assertEqual(self.rank(), 290)
        self.assertEqual(
            self.browser.execute_script(READ_PIXEL, self.find("#viewpoints"), 0.5, 0.5), [0, 158, 115, 255]
        )
        sheet, tile = self.find("#sheet").rect, self.find("#sheet [aria-current]").rect
        self.assertTrue(sheet["y"] <= tile["y"] <= sheet["y"] + sheet["height"] - tile["height"])
        self.type("#search", "nothing")
        self.assertIn("No image", self.find("#search-note").text)

        # Of this page's tens of thousands of errors, even the least has its own place.
        self.type("#error-count", "9999")
        name, kind, x, y, _ = self.find("#error-rows tr:last-child").get_property("innerText").split()
        self.type("#feature-choice", name)
        self.assertRegex(self.find("#patches [aria-current]").get_property("title"), f"{kind} at {x}, {y}$")

    def test_the_theme_follows_the_system(self):
        self.open("ring", theme="dark")
        self.assertEqual(self.find("#verdict").value_of_css_property("background-color"), "rgba(29, 34, 43, 1)")
        seen = self.pixels("#matrix-before")
        self.assertGreater(np.median(seen[seen[:, :, 3] > 0][:, :3]), 180)
        self.set_theme("light")
        self.until(lambda: (self.pixels("#matrix-before") == (57, 70, 92, 255)).all(2).any())

    def test_keys_work_at_once_and_a_drag_pauses_play(self):
        self.open("ring")
        self.press(Keys.RIGHT, Keys.RIGHT, Keys.LEFT)
        self.assertEqual(self.rank(), 21)
        self.find("#search").send_keys(Keys.LEFT)
        self.assertEqual(self.rank(), 21)
        self.find("#play").click()
        ActionChains(self.browser, 0).click_and_hold(self.find("#spin")).move_by_offset(40, 0).perform()
        held = self.rank()
        time.sleep(0.3)
        self.assertEqual(self.rank(), held)
        ActionChains(self.browser, 0).release().perform()
        self.until(lambda: self.rank() != held)

    def test_every_stage_can_be_seen(self):
        self.open("ring", height=3400)
        self.assertIn("100.0° ± 1.5°", self.find("#spin-caption").text)
        self.find("#keypoints").click()
        self.assertIn("2 keypoints", self.find("#marked-caption").text)
        rim = (0.5 + (40 / 200 - 0.5) * 8 / 9, 110 / 150)
        self.until(lambda: min(self.browser.execute_script(READ_PIXEL, self.find("#marked"), *rim)) > 150)
        # By name the hostile image comes first, and then v0, v10, v11, ...
        self.click("#matrix-before", 0, -72 + 2 * 2 + 1)
        self.assertEqual(self.rank(), 10)
        self.assertIn("900 at the start, and 250 after 2 rounds", self.find("#search-errors-caption").text)

    def frame(self):
        self.until(lambda: self.browser.execute_script("return [...document.images].every(i => i.naturalWidth)"))
        return int(self.find(".shown").get_property("src")[-7:-4])

    def zoom(self):
        return float(re.search(r"scale\((.*)\)", self.find("#frames").get_attribute("style"))[1])

    def touch(self, *moves):
        for kind, places in [("touchStart", moves[0]), *(("touchMove", move) for move in moves[1:]), ("touchEnd", [])]:
            points = [{"x": x, "y": 200, "id": finger} for finger, x in enumerate(places)]
            self.browser.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def test_the_viewer_takes_keys_drags_and_touch(self):
        self.open("grid/index", 800, 600)
        self.assertEqual(self.frame(), 9)
        self.press(Keys.LEFT, Keys.DOWN)
        self.assertEqual(self.frame(), 8)
        self.drag("#stage", -200, 150)
        self.assertEqual(self.frame(), 10)
        self.touch([400], [350], [300])
        self.until(lambda: self.frame() == 11)
        self.touch([350, 450], [330, 470], [300, 500])
        self.until(lambda: abs(self.zoom() - 2) < 0.01)
        self.drag("#stage", -200)
        self.assertEqual(self.frame(), 11)
        self.press(Keys.ESCAPE, "+")
        self.assertEqual(self.zoom(), 1.5)

    def test_the_object_follows_the_drag_in_a_reversed_spin_too(self):
        for spin in ("row", "reversed"):
            self.open(f"{spin}/index", 800, 600)
            self.drag("#stage", -200)
            with (self.folder / spin / "frames.csv").open() as table:
                angles = [float(row["angle"]) for row in csv.DictReader(table)]
            self.assertEqual(angles[self.frame() - 1], 90, spin)

    def test_the_viewer_plays_embedded(self):
        (self.folder / "shop.html").write_text('<iframe src="row/index.html#play" width=320 height=240></iframe>')
        self.open("shop")
        self.browser.switch_to.frame(0)
        self.until(lambda: self.count(".shown") and self.frame() > 1)
        self.find("#play").click()
        self.assertEqual(self.find("#play").text, "Play")
        self.browser.switch_to.default_content()

    def test_placed_images_are_passed_or_failed(self):
        self.open("placed")
        self.assertEqual(self.find("h1").text, "✕ 1 of 3 failed")
        self.assertEqual(self.browser.title, "FAIL: teapot · Vantage")
        self.assertIn("golden.png", self.find("#reference").text)
        self.until(lambda: self.find("#reference img").get_property("naturalWidth") == 200)

    def test_nothing_placed(self):
        self.open("empty")
        self.assertIn("Failed", self.find("h1").text)
        self.assertFalse(self.find("#spin").is_displayed())

    def test_nothing_overflows(self):
        for page, width in (("ring", 1280), ("ring", 360), ("sphere", 1280)):
            self.open(page, width, 2600 if width > 800 else 6000)
            self.assertLessEqual(self.browser.execute_script("return document.documentElement.scrollWidth"), width)
            if "SCREENSHOTS" in os.environ:
                self.until(lambda: self.browser.execute_script("return [...document.images].every(i => i.complete)"))
                self.browser.save_screenshot(f"{os.environ['SCREENSHOTS']}/{page}-{width}.png")


if __name__ == "__main__":
    unittest.main()
