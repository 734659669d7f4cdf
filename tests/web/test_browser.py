"""From an empty folder to a grade, in Chromium."""

import csv
import shutil
from contextlib import contextmanager
from datetime import date, timedelta

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.command import Command
from selenium.webdriver.support.ui import Select, WebDriverWait

from checker.package.catalogue import BUNDLED
from checker.web.problems.package_store import zipped
from tests.web.course import PACKAGES, PRODUCT, RIGHT, picker
from tests.web.services import first_link, until

pytestmark = pytest.mark.long

PASSWORD = "a slowly cooling melt"


class Browser(webdriver.Chrome):
    steps = 0  # clicks made and fields filled in

    def execute(self, command, params=None):
        answer = super().execute(command, params)
        self.steps += command in (Command.CLICK_ELEMENT, Command.SEND_KEYS_TO_ELEMENT)
        return answer

    def one(self, selector):
        return self.wait(lambda _: self.find_element(By.CSS_SELECTOR, selector))

    def press(self, words):
        control = f"//*[self::a or self::button][normalize-space()='{words}']"
        shown = lambda: next(e for e in self.find_elements(By.XPATH, control) if e.is_displayed())  # noqa: E731
        self.wait(lambda _: shown().click() or True)

    def sees(self, words):
        self.wait(lambda _: words in self.find_element(By.TAG_NAME, "main").text)

    def wait(self, condition, seconds=90):
        passing = [WebDriverException, StopIteration]
        return WebDriverWait(self, seconds, seconds / 1000, passing).until(condition)

    def sign_in(self, url, login):
        self.delete_all_cookies()
        self.get(url)
        self.one("#id_username").send_keys(login)
        self.one("#id_password").send_keys(PASSWORD + "\n")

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

        browser.sign_in(services.url, "instructor")
        browser.press("Marking")
        browser.press("Gradebook")
        # The problem, its assignment, and both totals.
        assert browser.one(".gradebook tbody tr").text.split() == ["Иванова", "Мария", *["100"] * 4]
        browser.press("Export CSV")
        [row] = downloaded(tmp_path / "gradebook.csv")
        assert (row["name"], float(row["sum"])) == ("Иванова Мария", 100)
        assert browser.get_log("browser") == []  # nothing blocked, missing or from elsewhere


def test_from_an_empty_server_to_a_verdict_a_review_and_the_standings(services, tmp_path):
    (tmp_path / "class.csv").write_text("ФИО,Логин\nИванова Мария,maria\n", "utf-8")
    (tmp_path / "pick.zip").write_bytes(zipped(PACKAGES / "pick"))
    (tmp_path / "pick.py").write_text(picker(2))
    with chromium(tmp_path) as browser:
        browser.join(first_link(services.serve()))
        browser.one("#id_title").send_keys("Annealing")
        browser.one("#id_starts").send_keys(f"{date.today() - timedelta(days=2):%m%d%Y}")
        browser.one("[name=roster]").send_keys(str(tmp_path / "class.csv"))
        browser.press("Create the term")
        browser.sees("Ready in about")
        browser.press("Hand out sign-in links")
        browser.press("Copy")
        link = browser.one(".secret").text

        browser.delete_all_cookies()
        browser.join(link)
        browser.wait(lambda _: browser.find_element(By.LINK_TEXT, "Stationary Walk"), 600)
        browser.press("Stationary Walk")  # it appeared by itself, once it had private cases
        solution = BUNDLED / "stationary/submissions/accepted/reference.py"
        browser.one("#file").send_keys(str(solution))
        browser.one("#send").click()
        browser.sees("Accepted")
        assert browser.steps <= 15

        browser.sign_in(services.url, "instructor")
        browser.press("Marking")
        browser.press("Stationary Walk")
        browser.one("#review [name=comment]").send_keys("Clear and short")
        browser.press("Reviewed, next")
        browser.sees("That was the last student in the queue.")

        # Standings are for scored problems. The term's take minutes, and an upload passes them.
        browser.press("Set work")
        browser.press("Problem bank")
        browser.one("[name=package]").send_keys(str(tmp_path / "pick.zip"))
        browser.press("Upload")
        browser.wait(lambda _: browser.find_element(By.LINK_TEXT, "Assign"), 900)
        browser.press("Assign")
        browser.one("#id_title").send_keys("A contest")
        Select(browser.one("#id_tasks-0-problem")).select_by_visible_text("Pick")
        browser.press("Save")
        browser.sees("is saved")

        browser.sign_in(services.url, "maria")
        browser.sees("Comments on your code")
        browser.press("Pick")
        browser.one("#file").send_keys(str(tmp_path / "pick.py"))
        browser.one("#send").click()
        browser.sees("Accepted")

        browser.sign_in(services.url, "instructor")
        browser.press("The class")
        browser.press("Standings")
        browser.press("Pick")
        assert "Иванова" not in browser.one(".ladder").text
        browser.press("Show all names")
        browser.sees("Иванова Мария")
        assert browser.get_log("browser") == []
