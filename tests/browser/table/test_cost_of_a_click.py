"""How much the browser lays out again, counted in its own trace and not timed."""

import json

import pytest

from tests.support.table import DESKTOP, UPRIGHT


@pytest.mark.parametrize("viewport", [DESKTOP, UPRIGHT], ids=["desktop", "upright"])
def test_a_chip_does_not_lay_the_whole_table_out_again(sit, browser, viewport):
    table = sit(viewport=viewport)

    def parts_laid_out_by(action):
        categories = ["disabled-by-default-devtools.timeline.invalidationTracking"]
        browser.start_tracing(page=table.page, categories=categories)
        action()
        table.spot("17").bounding_box()  # which needs the layout to be done
        events = json.loads(browser.stop_tracing())["traceEvents"]
        return sum(event["name"] == "LayoutInvalidationTracking" for event in events)

    chip = parts_laid_out_by(lambda: table.place("17"))
    lower = {**viewport, "height": viewport["height"] - 100}
    whole = parts_laid_out_by(lambda: table.page.set_viewport_size(lower))

    assert 0 < chip < whole / 2
