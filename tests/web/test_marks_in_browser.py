"""Marking in Chromium: from a flagged copy to the export, and through the queue by keys."""

import threading
from contextlib import contextmanager

import pytest
from django.core.wsgi import get_wsgi_application
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from waitress.server import create_server

from checker.web.accounts.links import invitation
from tests.course.disguise import disguised
from tests.course.test_similarity import ORIGINAL
from tests.web.course import Person, exported, work
from tests.web.test_browser import chromium, downloaded
from tests.web.test_copies import handed_in

pytestmark = pytest.mark.long


@contextmanager
def site():
    server = create_server(get_wsgi_application(), host="127.0.0.1", port=0)
    threading.Thread(target=server.run, daemon=True).start()
    yield f"http://127.0.0.1:{server.effective_port}"
    server.trigger.pull_trigger(server.close)


def test_a_flag_leads_to_a_changed_grade(teacher, ann, bob, tmp_path):
    handed_in(ann.user, ORIGINAL)
    handed_in(bob.user, disguised(ORIGINAL, ".py", 1))
    with site() as url, chromium(tmp_path) as browser:
        browser.join(invitation(teacher.user, url))
        browser.press("Marking")
        browser.press("Gradebook")
        browser.sees("Bob")
        work()
        browser.refresh()
        browser.press("The work of 2 students may be copied.")
        browser.one("#copies .tasks a").click()
        browser.sees("submitted first")
        browser.find_element(By.XPATH, "//tr[starts-with(td, 'Bob')]//a[.='Decide']").click()

        browser.one(".source > span:nth-of-type(3)").click()
        browser.switch_to.active_element.send_keys("Anna's line, renamed.")
        browser.press("Add the comment")
        assert "renamed" in browser.one(".source > span:nth-of-type(3) + .comment").text
        browser.one("#decide summary").click()
        browser.one("#grade [name=points]").send_keys("20")
        browser.one("#grade [name=reason]").send_keys("Copied.")
        browser.press("Set the grade")
        browser.sees("The grade is set.")

        browser.press("Gradebook")
        browser.press("Export CSV")
        rows = {row["login"]: row for row in downloaded(tmp_path / "gradebook.csv")}
        assert browser.get_log("browser") == []
    assert (rows["ann"]["sum"], rows["bob"]["sum"]) == ("100", "20")
    assert rows["bob"]["notes"] == "sum: Copied.\nsum, a.py:3: Anna's line, renamed."


def test_the_queues_keys_lose_nothing_that_was_typed(teacher, ann, bob, tmp_path):
    for student in (ann, bob):
        handed_in(student.user, ORIGINAL)
    teacher.read("/teach/review/")
    work()
    with site() as url, chromium(tmp_path) as browser:

        def keys(*pressed, then):
            browser.switch_to.active_element.send_keys(*pressed)
            browser.sees(then)
            browser.wait(
                lambda _: browser.execute_script("return document.readyState") == "complete"
            )

        browser.join(invitation(teacher.user, url))
        browser.press("Marking")
        browser.press("Sum")
        browser.sees("1 / 2")
        keys("c", "just ok", Keys.ESCAPE, then="1 / 2")  # in a box, j and k are letters
        browser.press("Dismiss the flag")
        browser.sees("Dismissed flag")
        keys("j", then="2 / 2")
        keys("1", "m", "40", Keys.ALT + "k", then="1 / 2")
        assert browser.one("[name=comment]").get_attribute("value") == "just ok"
        assert browser.get_log("browser") == []
    rows = exported(Person("teacher"))  # the new password ended the earlier session
    assert (rows["bob"]["sum"], rows["bob"]["notes"]) == ("100", "sum: just ok")
    assert (rows["ann"]["sum"], rows["ann"]["notes"]) == ("40", "sum: just ok")
