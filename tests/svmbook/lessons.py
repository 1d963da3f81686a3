"""Reach the code that a chapter teaches, and the numbers that its presets show."""

from types import SimpleNamespace

from tests.svmbook.reading import CHAPTERS, read


def lessons(chapter):
    """Every name that the chapter's code sets. Its figures and exercises are left out."""
    names = {}
    for cell in read(next(path for path in CHAPTERS if path.stem == chapter)).cells:
        is_lesson = not cell.source.startswith("figures.") and "svm.check" not in cell.source
        if cell.cell_type == "code" and is_lesson:
            exec(cell.source, names)
    return SimpleNamespace(**names)


def after(figure, preset, *readouts):
    figure.press(preset)
    return [figure.scene.readouts[name] for name in readouts]
