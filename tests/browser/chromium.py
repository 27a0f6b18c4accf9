"""A Chromium that can reach nothing but loopback, and that blocks third-party cookies."""

import shutil
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import async_playwright

from tests.support.stack import run

_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    # Some of its services ignore those switches, but none gets past a resolver that knows only loopback.
    "--host-resolver-rules=MAP localhost 127.0.0.1, MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
_FEATURES_OFF = [
    # For speed: two hidden pages that every window would load, and a new frame for every navigation.
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    "RenderDocument",
    # This list replaces Playwright's own, so it repeats those that use the network or upset automation.
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "PreconnectToSearch",
    "AimEnabled",
    "OptimizationHints",
    "PaintHolding",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
]
_NO_THIRD_PARTY_COOKIES = "--test-third-party-cookie-phaseout"
_SWITCHES = [*_OFFLINE, "--disable-gpu", _NO_THIRD_PARTY_COOKIES, f"--disable-features={','.join(_FEATURES_OFF)}"]


@asynccontextmanager
async def chromium():
    """The one on PATH, else Playwright's own, which is downloaded once."""
    async with async_playwright() as playwright:
        on_path = shutil.which("chromium-headless-shell") or shutil.which("chromium")  # the first takes half the CPU
        program = on_path or playwright.chromium.executable_path
        if not Path(program).exists():
            await run(sys.executable, "-m", "playwright", "install", "--no-shell", "chromium", timeout=900)
        async with await playwright.chromium.launch(executable_path=program, args=_SWITCHES) as browser:
            yield browser
