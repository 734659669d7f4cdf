"""From an empty folder to a grade, in Chromium."""

import csv
import shutil
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

from checker.web.problems.package_store import zipped
from tests.web.course import PACKAGES, PRODUCT, RIGHT
from tests.web.services import first_link, until

pytestmark = pytest.mark.long

PASSWORD = "a slowly cooling melt"


class Browser(webdriver.Chrome):
    def one(self, selector):
        return self.wait(lambda _: self.find_element(By.CSS_SELECTOR, selector))

    def press(self, words):
        control = f"//*[self::a or self::button][normalize-space()='{words}']"
        shown = lambda: next(e for e in self.find_elements(By.XPATH, control) if e.is_displayed())  # noqa: E731
        self.wait(lambda _: shown().click() or True)

    def sees(self, words):
        self.wait(lambda _: words in self.find_element(By.TAG_NAME, "main").text)

    def wait(self, condition):
        return WebDriverWait(self, 90, 0.05, [WebDriverException, StopIteration]).until(condition)

    def join(self, link):
        self.get(link)
        for field in ("#id_new_password1", "#id_new_password2"):
            self.one(field).send_keys(PASSWORD)
        self.press("Save and sign in")

    def type_code(self, code):
        self.one("#editor").click()
        self.switch_to.active_element.send_keys(Keys.CONTROL + "a" + Keys.NULL + code)

    def fits(self):
        return self.execute_script("return document.body.scrollWidth <= document.body.clientWidth")


@contextmanager
def chromium(downloads):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for argument in ("--headless", "--no-sandbox", "--window-size=1280,900"):
        options.add_argument(argument)
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    driver = shutil.which("chromedriver")
    assert driver, "install Debian's chromium-driver"
    with Browser(options, webdriver.ChromeService(driver)) as browser:
        yield browser


def downloaded(path):
    until(lambda: path.exists() and path.stat().st_size)
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines(keepends=True)))


def test_from_roster_to_gradebook(services, tmp_path):
    (tmp_path / "class.csv").write_bytes("ФИО;Логин\r\nИванова Мария;maria\r\n".encode("cp1251"))
    (tmp_path / "sum.zip").write_bytes(zipped(PACKAGES / "sum"))
    (tmp_path / "right.py").write_text("import time\ntime.sleep(0.7)\n" + RIGHT)
    with chromium(tmp_path) as browser:
        browser.join(first_link(services.serve()))
        browser.press("The class")
        browser.press("Students")
        browser.one("[name=roster]").send_keys(str(tmp_path / "class.csv"))
        browser.press("Import")
        browser.sees("Иванова Мария")
        browser.press("Hand out sign-in links")
        browser.press("CSV for a mail merge")
        [student] = downloaded(tmp_path / "sign-in-links.csv")

        browser.press("Set work")
        browser.press("Problem bank")
        browser.one("[name=package]").send_keys(str(tmp_path / "sum.zip"))
        browser.press("Upload")
        browser.press("Assign")  # appears by itself, once the package is verified
        browser.one("#id_title").send_keys("Week 1")
        Select(browser.one("#id_tasks-0-problem")).select_by_visible_text("Sum")
        browser.press("Save")
        browser.sees("is saved")
        browser.press("Account")
        browser.press("Sign out")
        browser.sees("Sign in")

        browser.set_window_size(390, 800)
        browser.join(student["link"])
        browser.press("Sum")
        browser.press("Русский")
        browser.sees("Выведите")
        assert browser.one("math").size["height"] > 0 and browser.fits()
        browser.type_code(PRODUCT)
        browser.sees("Черновик сохранён")
        browser.refresh()
        browser.one("#try").click()
        browser.sees("Неверный ответ")
        browser.one("#send").click()
        browser.sees("Посылка 1")
        browser.sees("числа перемножены")
        browser.wait(lambda _: browser.one(".sk-gallery img").get_property("naturalWidth"))
        assert browser.fits()
        browser.press("English")
        browser.press("Back to the problem")
        browser.one("#file").send_keys(str(tmp_path / "right.py"))
        browser.one("#send").click()
        browser.sees("Judging…")
        browser.sees("0 → 100")
        browser.press("Account")
        browser.press("Sign out")

        browser.one("#id_username").send_keys("instructor")
        browser.one("#id_password").send_keys(PASSWORD + "\n")
        browser.press("Marking")
        browser.press("Gradebook")
        assert browser.one(".gradebook tbody tr").text.split() == [
            "Иванова",
            "Мария",
            "100",
            "100",
            "100",
        ]
        browser.press("Export CSV")
        [row] = downloaded(tmp_path / "gradebook.csv")
        assert (row["name"], float(row["sum"])) == ("Иванова Мария", 100)
        assert browser.get_log("browser") == []  # nothing blocked, missing or from elsewhere
