"""A figure's frames from the browser's Python, beside those that native Python recorded."""

import base64
import gzip
import io
import json
import re

import numpy as np
from matplotlib.image import imread
from numpy.testing import assert_allclose

BOOK = "(await import(document.querySelector('script[src^=blob]').src))"  # what book.js exports
ASK = f"async request => {BOOK}.python.ask(() => request)"


def pairs(page, box, folder):
    """(browser's, native) frames: at the start, and with each replayed control somewhere else."""
    live = json.loads(box.get_attribute("data-live"))
    packed = (folder / box.get_attribute("data-script")).read_text().split('"')[1]
    replay = json.loads(gzip.decompress(base64.b64decode(packed)))
    controls = replay["controls"]
    starts = [control["start"] for control in controls]
    for stops in dict.fromkeys([tuple(starts), tuple(map(_another_stop, controls))]):
        gestures, index = [{"kind": "reset"}], 0
        for control, stop in zip(controls, stops, strict=True):
            index = index * len(control["places"]) + stop
            if stop != control["start"]:
                position = round(control["places"][stop])
                gestures.append({"kind": "set", "target": control["name"], "position": position})
        request = {"cell": live["cell"], "figure": live["figure"], "gestures": gestures}
        yield json.loads(page.evaluate(ASK, request)["frame"]), replay["frames"][index]


def _another_stop(control):
    """The middle one of the recorded values that the live control can take."""
    places = enumerate(control["places"])
    stops = [stop for stop, place in places if place % 1 == 0 and stop != control["start"]]
    return stops[len(stops) // 2] if stops else control["start"]


def _corners(path):
    pieces = [re.findall(r"-?\d+", piece) for piece in path.split("M")[1:]]
    return [np.array(piece, int).reshape(-1, 2).cumsum(axis=0) for piece in pieces]


def _assert_same_path(ours, native, where):
    for one, other in zip(_corners(ours), _corners(native), strict=True):
        # For a line through a panel's corner, rounding decides at which end it starts.
        is_reversed = len(one) == len(other) == 2 and abs(one[::-1] - other).max() <= 1
        assert_allclose(one[::-1] if is_reversed else one, other, atol=1, err_msg=where)


def _pixels(address):
    return imread(io.BytesIO(base64.b64decode(address.partition(",")[2])))


def assert_same(ours, native, where="frame"):
    """Equal, but for one step in the rounding of a place or a colour."""
    if ours == native:
        return
    if isinstance(native, dict):
        assert ours.keys() == native.keys(), where
        for key in native:
            assert_same(ours[key], native[key], f"{where}.{key}")
    elif where.endswith((".at", ".boxes")):
        assert_allclose(ours, native, atol=1, err_msg=where)
    elif isinstance(native, list):
        assert len(ours) == len(native), where
        for index, pair in enumerate(zip(ours, native, strict=True)):
            assert_same(*pair, f"{where}[{index}]")
    elif where.endswith(".d"):
        _assert_same_path(ours, native, where)
    elif where.endswith(".href"):
        assert_allclose(_pixels(ours), _pixels(native), atol=1.5 / 255, err_msg=where)
    else:
        assert ours == native, where
