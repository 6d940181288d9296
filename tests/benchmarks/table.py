"""The table in Chromium: its weight, its answer to a click, its animation, and 500 spins.

python -m tests.benchmarks.table [--spins 500]
"""

import argparse
import json
import os
import time
from collections import Counter
from statistics import median
from urllib.parse import urlsplit

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

# ruff: noqa: E402
from django.db import connection
from playwright.sync_api import sync_playwright

from casino.models import Player
from responsible_gaming.reality_checks import set_interval
from tests.support import services
from tests.support.browser import QUIET, sign_in
from tests.support.players import dollars, make_player
from tests.support.server import Server
from tests.support.table import DESKTOP, TablePage, choose_options, first_load

LANGUAGES = ("sv", "fr", "en")

# From the click's own time stamp to the end of the first frame that has the chip.
_TIME_CLICKS = """() => {
  window.waits = [];
  document.addEventListener("click", ({ target, timeStamp }) => {
    const chip = `[data-bet="${target.closest("[data-spot]")?.dataset.spot}"]`;
    if (!target.closest("[data-spot]")) return;
    const look = () => document.querySelector(chip)
      ? setTimeout(() => waits.push(performance.now() - timeStamp))
      : requestAnimationFrame(look);
    requestAnimationFrame(look);
  }, true);
}"""
_WATCH_TASKS = """() => {
  window.long = [];
  new PerformanceObserver((list) => long.push(...list.getEntries().map((task) => task.duration)))
    .observe({ type: "longtask" });
}"""
_ANIMATED = """(wheel) => wheel.getAnimations({ subtree: true })
  .flatMap((motion) => motion.effect.getKeyframes().flatMap(Object.keys))"""
_OF_A_KEYFRAME = {"offset", "computedOffset", "easing", "composite"}


def weight(page, player):
    for language in LANGUAGES:
        Player.objects.filter(pk=player.pk).update(language=language)
        sizes = first_load(page)
        kilobytes = sum(sizes) / 1000
        print(f"First load, {language}: {kilobytes:.1f} KB in {len(sizes)} requests, with headers")


def clicks(table):
    """With the bare mouse: Playwright's own checks would run in the page, and be timed too."""
    table.page.evaluate(_TIME_CLICKS)
    for number in range(1, 31):
        table.page.mouse.move(*table.centre(number))
        table.page.wait_for_timeout(150)  # as a hand does, between aiming and clicking
        table.page.mouse.down()
        table.page.mouse.up()
        table.page.wait_for_timeout(300)
    waits = table.page.evaluate("waits")
    print(f"Click to drawn chip: median {median(waits):.0f} ms, most {max(waits):.0f} ms")


def fast_clicks(table, devtools):
    line = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", {**line, "latency": 200})
    point = table.centre("36")
    for _ in range(50):
        table.page.mouse.click(*point)
    last = time.perf_counter()
    table.settle()
    waited = (time.perf_counter() - last) * 1000
    staked = table.stakes()["36"] // 100
    print(f"50 fast clicks at 200 ms of latency: {staked} chips, {waited:.0f} ms after the last")
    devtools.send("Network.emulateNetworkConditions", {**line, "latency": 0})
    devtools.send("Network.disable")


def animation(table, browser):
    table.button("spin").click()
    table.wait_for_the_wheel()
    animated = {*table.page.eval_on_selector(".wheel", _ANIMATED)} - _OF_A_KEYFRAME
    table.page.wait_for_timeout(500)
    browser.start_tracing(page=table.page, categories=["devtools.timeline"])
    table.page.wait_for_timeout(3000)
    work = Counter(event["name"] for event in json.loads(browser.stop_tracing())["traceEvents"])
    table.wait_for_a_clear_layout()
    print(f"The wheel animates: {', '.join(sorted(animated))}")
    print(f"In 3 s of the spin: {work['Layout']} layouts and {work['Paint']} paints")


def long_tasks(table):
    table.page.evaluate(_WATCH_TASKS)
    for _ in range(5):
        table.place("17", "17-20", "16-17-19-20", "dozen-2", "black")
        table.press("Space")
        table.page.wait_for_timeout(11_000)
    print(f"Tasks over 50 ms in five spins, payouts included: {table.page.evaluate('long')}")


def many_spins(table, devtools, spins):
    table.place("17", "red")
    table.spin()
    for count in range(-20, spins + 1):  # twenty first, which fill the last numbers
        table.spin(lambda: table.press("Enter"))
        if count >= 0 and count % (spins // 5) == 0:
            table.wait_for_a_clear_layout()
            table.page.wait_for_timeout(1000)
            devtools.send("HeapProfiler.collectGarbage")
            counts = devtools.send("Memory.getDOMCounters")
            nodes, listeners = counts["nodes"], counts["jsEventListeners"]
            print(f"After {count} spins: {nodes} nodes, {listeners} listeners")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--spins", type=int, default=500)
    spins = parser.parse_args().spins
    connection.creation.create_test_db(verbosity=0, serialize=False)
    player, hosts = make_player(funds=dollars(10_000)), set()
    set_interval(player=player, minutes=120)
    site = Server("--no-jobs", FAIRWHEEL_LANGUAGES=",".join(LANGUAGES))
    with site as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=services.find("Chromium"), args=QUIET)
        page = browser.new_context(base_url=server.url, viewport=DESKTOP).new_page()
        page.on("request", lambda request: hosts.add(urlsplit(request.url).netloc))
        sign_in(page, player, server.url)
        devtools = page.context.new_cdp_session(page)
        print(f"Chromium {browser.version}, {os.cpu_count()} cores, no GPU")

        table = TablePage(page)
        weight(page, player)
        clicks(table)
        fast_clicks(table, devtools)
        animation(table, browser)
        long_tasks(table)
        choose_options(player, speed="instant")
        many_spins(TablePage(page), devtools, spins)
        print(f"Other hosts asked: {sorted(hosts - {urlsplit(server.url).netloc, ''})}")


if __name__ == "__main__":
    main()
