"""A phone by WebDriver. It finds things by the words on them, and waits for them to appear."""

from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver.support.wait import WebDriverWait

_PASSING = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
_FIND = """
    const [selector, pattern, group] = arguments;
    const nameOf = (element) => (
        element.getAttribute("aria-label") ??
        document.getElementById(element.getAttribute("aria-labelledby"))?.textContent ??
        element.labels?.[0]?.textContent ??
        element.textContent
    ).trim();
    const top = document.querySelector("dialog[open]") ?? document;
    const shown = (within, selector) =>
        [...within.querySelectorAll(selector)].filter((element) => element.getClientRects().length);
    const within = group ? shown(top, "[role=group]").find((it) => nameOf(it) === group) : top;
    const found = within && shown(within, selector).find((element) =>
        !element.disabled && new RegExp(`^(${pattern})$`, "s").test(nameOf(element)));
    found?.scrollIntoView({block: "center"});
    return found;
"""
_TEXTS = "return [...document.querySelectorAll(arguments[0])].map((it) => it.innerText.trim())"


class Phone:
    def __init__(self, driver, origin):
        self.driver, self.origin = driver, origin

    def open(self, path):
        self.driver.get(self.origin + path)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def until(self, condition, what):
        try:
            return WebDriverWait(self.driver, 30, 0.05, _PASSING).until(lambda _: condition())
        except TimeoutException:
            raise AssertionError(f"Waited for {what} at: {self.texts('body')}") from None

    def find(self, selector, name=".*"):
        return self.until(lambda: self.run(_FIND, selector, name, None), f"{selector} {name}")

    def tap(self, name, group=None, selector="button, a, summary"):
        """`name` is a pattern for all of a button's or link's name."""

        def click():
            element = self.run(_FIND, selector, name, group)
            return element and element.click() is None

        self.until(click, f"a tap on {name}")

    def texts(self, selector):
        return self.run(_TEXTS, selector)

    def sees(self, words):
        self.until(lambda: words in "".join(self.texts("body")), words)

    def shows_totals(self, *totals):
        """Accepts the totals in any order, as the standings go by rank."""
        wanted = sorted(map(str, totals))
        self.until(lambda: sorted(self.texts("[data-total]")) == wanted, f"totals of {totals}")

    def start_game(self, *names):
        self.tap("New game")
        for name in names:
            self.find("[placeholder=Name]").send_keys(name)
            self.tap("Add")
        self.tap("Start game")

    def enter(self, **hands):
        for player, keys in hands.items():
            for key in keys.split():
                self.tap("No cards" if key == "Out" else key, group=player)

    def play_round(self, **hands):
        self.tap("Enter round.*")
        self.enter(**hands)
        self.tap("Save.*")
