"""Pages in the system's Chromium."""

from axe_playwright_python.sync_playwright import Axe

from tests.support.clients import cookies_for

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
_FAILED_CALLS = (
    "Failed to load resource",
    "Response Status Error",
    "htmx:afterRequest",
    "htmx:sendError",
)


def sign_in(page, player, url):
    cookies = cookies_for(player).items()
    page.context.add_cookies([{"name": n, "value": v, "url": url} for n, v in cookies])


def watch_console(context):
    """A list that fills with script errors, CSP reports and missing files."""
    problems = []

    def note(message):
        # Chromium logs every refusal, and every request that a test cuts off, as an error.
        failed_call = message.text.startswith(_FAILED_CALLS)
        ours = "/static/" in message.location.get("url", "") and "status of 404" in message.text
        if message.type == "error" and (not failed_call or ours or "500" in message.text):
            problems.append(f"{message.text} ({message.location.get('url')})")

    context.on("console", note)
    context.on("weberror", lambda error: problems.append(str(error.error)))
    return problems


def axe_violations(page):
    """Each WCAG 2.2 AA violation on the page, as the rule and the element."""
    # To preload, axe copies imported style sheets into the page, which its policy refuses.
    options = {"runOnly": WCAG_22_AA, "resultTypes": ["violations"], "preload": False}
    results = Axe().run(page, options=options)
    return [
        (violation["id"], node["html"])
        for violation in results.response["violations"]
        for node in violation["nodes"]
    ]
