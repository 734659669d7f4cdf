"""A page with a replay, in Chromium."""

import shutil
from base64 import b64decode
from contextlib import contextmanager

from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait


class Page(webdriver.Chrome):
    def until(self, condition):
        return WebDriverWait(self, 60, 0.05, [WebDriverException]).until(lambda _: condition())

    def one(self, selector):
        return self.until(lambda: self.find_element(By.CSS_SELECTOR, selector))

    def text(self, selector):
        return self.one(selector).text

    def press(self, keys):
        self.one("sokol-replay[data-stages]").send_keys(keys)

    def picture(self):
        return b64decode(self.one(".sk-stage img").get_attribute("src").split(",")[1]).decode()


@contextmanager
def opened(path):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for argument in ("--headless", "--no-sandbox", "--host-resolver-rules=MAP * ~NOTFOUND"):
        options.add_argument(argument)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with Page(options, webdriver.ChromeService(shutil.which("chromedriver"))) as page:
        page.get(path.as_uri())
        yield page
