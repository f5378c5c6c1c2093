"""What a person does in the browser."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.factories import PASSWORD

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SMALL_PHONE = PHONE | {"viewport": {"width": 375, "height": 667}}
AXE = Axe().axe_script
# All that a change of theme can break.
COLOUR_RULES = {"runOnly": ["color-contrast", "link-in-text-block"]}
# axe's whole result is large, and slow to carry out of the browser. Its preloading copies imported
# stylesheets inline, which the content security policy refuses.
VIOLATIONS = """async (options) => {
  const { violations } = await axe.run({ ...options, preload: false, resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`));
}"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def wait_until_unshielded(page):
    """Playwright would retry a click that the guard turned away, scrolling the page each time."""
    page.wait_for_function("() => !document.querySelector('.shielded')")


def choose(page, *names):
    """Click buttons in turn, each once it takes taps."""
    for name in names:
        expect(button(page, name)).to_be_visible()
        wait_until_unshielded(page)
        button(page, name).click()


def token(page, cell, board="#board"):
    return page.locator(f'{board} [data-cell="{cell}"]')


def press(page, *cells, board="#board"):
    for cell in cells:
        token(page, cell, board).click()


def tap(page, target):
    """A finger, which unlike Playwright's own tap does not wait for the target to be ready."""
    expect(target).to_be_visible()
    box = target.bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def shown_board(page, board="#board"):
    """The board in its own text, read from what a screen reader would say."""
    page.locator(f"{board} .cell").first.wait_for()
    rows = page.locator(f'{board} [role="row"]').evaluate_all(
        "rows => rows.map(row => [...row.querySelectorAll('.cell')].map(cell => cell.ariaLabel))"
    )
    symbols = {"black": "b", "white": "w", "hole": "_"}
    return "/".join("".join(symbols[label.split(", ")[2]] for label in row) for row in rows)


def start_daily(page, path="/"):
    page.goto(path)
    button(page, "Play").click()
    expect(token(page, 0)).to_be_visible()
    wait_until_unshielded(page)


def marked(page, kind, board="#board"):
    """The cells that carry one kind of mark."""
    return page.locator(f"{board} .{kind}").evaluate_all("all => all.map(one => +one.dataset.cell)")


def wait_until_saved(page):
    expect(page.locator("#save-status")).to_have_text("Saved")


def fill_account_form(page, name, submit):
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    with page.expect_navigation():
        button(page, submit).click()


def sign_in(page, name):
    page.goto("/accounts/login/")
    fill_account_form(page, name, "Sign in")


def assert_on_screen(page, *parts):
    """Wholly in view, clear of the tab bar, with no scrolling."""
    bar = page.locator(".tab-bar").bounding_box()
    floor = bar["y"] or page.viewport_size["height"]
    for part in parts:
        expect(part).to_be_in_viewport(ratio=0.99)
        box = part.bounding_box()
        assert box["y"] + box["height"] <= floor + 0.5, f"{part} is under the tab bar"
    assert (scrolled := page.evaluate("scrollY")) == 0, f"scrolled by {scrolled}"


def assert_accessible(page):
    """No axe violation in either theme, and no sideways scroll."""
    page.emulate_media(color_scheme="dark", reduced_motion="reduce")
    if page.evaluate("typeof axe") == "undefined":
        page.evaluate(f"() => {{ {AXE} }}")
    assert not (found := page.evaluate(VIOLATIONS, {})), f"{page.url} dark: {found}"
    page.emulate_media(color_scheme="light")
    assert not (found := page.evaluate(VIOLATIONS, COLOUR_RULES)), f"{page.url} light: {found}"
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
