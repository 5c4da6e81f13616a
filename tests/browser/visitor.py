"""Someone at the page, with a mouse, a finger or only a keyboard."""

from contextlib import contextmanager

from playwright.sync_api import expect

MOST_TABS = 150
IS_FOCUSED = "element => element === document.activeElement"
IS_ON_TOP = """element => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const corners = [left + 4, right - 4].flatMap(x => [[x, top + 4], [x, bottom - 4]]);
    return corners.every(corner => element.contains(document.elementFromPoint(...corner)));
}"""
IS_AHEAD = """element =>
    document.activeElement.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING"""


class Visitor:
    def __init__(self, page, how, folder):
        self.page, self.how, self._folder = page, how, folder
        self.messages = page.locator("article")
        self.newest = self.messages.last
        self.line = page.get_by_role("combobox")

    def use(self, control):
        expect(control).to_be_visible()
        if self.how == "keyboard":
            self._reach(control)
            self.page.keyboard.press("Enter")
        elif self.how == "phone":
            control.tap()
        else:
            control.click()

    def press(self, control):
        """Use a control that the bot answers, and wait for the answer to be drawn."""
        with self._answered():
            self.use(control)

    def type(self, text):
        if self.how != "keyboard":
            self.use(self.line)
        self.page.keyboard.type(text)

    def say(self, text):
        self.type(text)
        with self._answered():
            self.page.keyboard.press("Enter")

    def shoot(self, name):
        """Save a screenshot, of a page that has loaded its pictures and fits its screen."""
        for picture in self.page.locator("img:visible").all():
            picture.evaluate("picture => picture.decode()")
        self.page.screenshot(path=self._folder / f"{self.how}-{name}.png")
        for frame in ("html", "#scroller", "footer"):
            overflow = self.page.locator(frame).evaluate("it => it.scrollWidth - it.clientWidth")
            assert overflow <= 0, f"{frame} is {overflow} pixels too wide."
        assert "<:" not in self.page.locator("main").inner_text()

    def sees_the_top_of(self, message):
        top, frame = message.bounding_box()["y"], self.page.locator("#scroller").bounding_box()
        return frame["y"] - 1 <= top <= frame["y"] + frame["height"] - 80

    def sees(self, control):
        """Whether all of it is on the screen with nothing over it, without any scrolling."""
        expect(control).to_be_in_viewport(ratio=0.99)
        return control.evaluate(IS_ON_TOP)

    def _reach(self, control):
        is_entry = (control.get_attribute("role") or "").startswith("menuitem")
        for _ in range(MOST_TABS):
            if control.evaluate(IS_FOCUSED):
                return
            tab = "Tab" if control.evaluate(IS_AHEAD) else "Shift+Tab"
            self.page.keyboard.press("ArrowDown" if is_entry else tab)
        raise AssertionError(f"The keyboard cannot reach {control}")

    @contextmanager
    def _answered(self):
        with self.page.expect_response(lambda sent: sent.url.endswith(("/say", "/press"))):
            yield
        expect(self.page.get_by_role("log")).to_have_attribute("aria-busy", "false")
