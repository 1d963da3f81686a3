"""A finger on Chromium's screen. Its events carry their own times, whatever the load."""

import time

import numpy as np


class Finger:
    def __init__(self, page):
        self.session = page.context.new_cdp_session(page)

    def _send(self, kind, at, when):
        points = [] if at is None else [{"x": at[0], "y": at[1]}]
        event = {"type": kind, "touchPoints": points, "timestamp": when}
        self.session.send("Input.dispatchTouchEvent", event)

    def swipe(self, start, end, rest=0):
        """Touch, rest for some seconds, move, and stop before lifting, so that nothing glides."""
        now = time.time()
        self._send("touchStart", start, now)
        time.sleep(rest)
        for step, at in enumerate(np.linspace(start, end, 4)[1:].tolist(), start=1):
            self._send("touchMove", at, now + rest + 0.02 * step)
        self._send("touchEnd", None, now + rest + 0.3)

    def drag(self, start, end):
        self.swipe(start, end, rest=0.45)

    def hold(self, at):
        self.drag(at, at)

    def tap(self, at):
        now = time.time()
        self._send("touchStart", at, now)
        self._send("touchEnd", None, now + 0.05)
