"""Each chapter's figures, as `svmcore.figures.ch06`. They are drawn in the chapter's own folder."""

from .. import material

__path__ = material.folders()
