"""Reach the code that a chapter teaches, and the numbers that its presets show."""

from types import SimpleNamespace

from tests.svmbook.reading import read


def lessons(path):
    """Every name that the chapter's code sets. Its figures and exercises are left out."""
    names = {}
    for cell in read(path).cells:
        is_lesson = not cell.source.startswith("figures.") and "svm.check" not in cell.source
        if cell.cell_type == "code" and is_lesson:
            exec(cell.source, names)
    return SimpleNamespace(**names)


def run_cells(path, *starts, **names):
    """The same, for only the cells that start in these ways. They may use the given `names`."""
    for cell in read(path).cells:
        if cell.cell_type == "code" and cell.source.startswith(starts):
            exec(cell.source, names)
    return SimpleNamespace(**names)


def readouts(scene, *names):
    return [scene.readouts[name] for name in names]


def after(figure, preset, *names):
    figure.press(preset)
    return readouts(figure.scene, *names)
