"""Find each label a place beside its point, clear of lines, markers and other text.

Everything here is in pixels. A box is a centre and its half width and half height.
"""

import numpy as np

# Turns away from the preferred side, the smallest first.
_TURNS = np.radians(30) * np.array([0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6])
_RELUCTANCE = 0.4 * abs(_TURNS)  # pixels of overlap that are better than such a turn
_GAP = 3.5  # from a marker to its label; twice this from a bare point
_WORSE = 3  # than crossing a line, it is to cover a marker or a text, or to leave the panel


def _on_segments(centres: np.ndarray, halves: np.ndarray, segments: np.ndarray) -> np.ndarray:
    """How far each box would have to move to be clear of the segment that cuts it deepest."""
    start, reach = segments[:, 0], (segments[:, 1] - segments[:, 0]) / 2
    normals = reach[:, ::-1] * (1, -1) / np.hypot(*reach.T).clip(1e-9)[:, None]
    middles = start + reach
    depth = halves @ abs(normals.T) - abs(centres @ normals.T - (middles * normals).sum(axis=1))
    for k in 0, 1:
        along = halves[..., k, None] + abs(reach[:, k]) - abs(centres[..., k, None] - middles[:, k])
        depth = np.minimum(depth, along)
    return depth.max(axis=-1, initial=0)


def _on_boxes(centres: np.ndarray, halves: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    """The same for other boxes."""
    room = halves[..., None, :] + boxes[:, 1] - abs(centres[..., None, :] - boxes[:, 0])
    return room.min(axis=-1).max(axis=-1, initial=0)


def _on_discs(centres: np.ndarray, halves: np.ndarray, discs: np.ndarray) -> np.ndarray:
    """The same for discs, which are rows of x, y and radius."""
    x, y = (abs(centres[..., k, None] - discs[:, k]) - halves[..., k, None] for k in (0, 1))
    return (discs[:, 2] - np.hypot(np.maximum(x, 0), np.maximum(y, 0))).max(axis=-1, initial=0)


def place(
    labels: np.ndarray,
    frame: tuple[int, int, int, int],
    segments: np.ndarray,
    discs: np.ndarray,
    boxes: np.ndarray,
) -> np.ndarray:
    """The centre of each label, given as its point, its half size and its preferred side."""
    at = labels[:, None, 0]
    halves = labels[:, None, 1]
    sides = labels[:, 2]
    is_own = (abs(at - discs[:, :2]) < 1).all(axis=-1)
    gaps = _GAP + (is_own * discs[:, 2]).max(axis=1, initial=_GAP)
    angles = np.arctan2(sides[:, 1], sides[:, 0])[:, None] + _TURNS
    ways = np.stack([np.cos(angles), np.sin(angles)], axis=-1)
    wanted = at + gaps[:, None, None] * ways + halves * (1.5 * ways).clip(-1, 1)
    centres = wanted.clip(halves + frame[:2], frame[2:] - halves)

    covers = abs(centres - wanted).sum(axis=-1) + _on_discs(centres, halves, discs)
    costs = _RELUCTANCE + _on_segments(centres, halves, segments) + _WORSE * covers
    chosen = np.stack([at[:, 0], halves[:, 0]], axis=1)
    taken = np.concatenate([boxes, chosen])
    for i, cost in enumerate(costs):
        crowding = _on_boxes(centres[i], halves[i], taken[: len(boxes) + i])
        taken[len(boxes) + i, 0] = centres[i, np.argmin(cost + _WORSE * crowding)]
    return taken[len(boxes) :, 0]
