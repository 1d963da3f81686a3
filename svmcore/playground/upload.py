"""`Upload`: a widget in Jupyter, and a view in a page, which has no widgets."""

from typing import TYPE_CHECKING

from lessonkit.host import IN_PAGE

if TYPE_CHECKING or not IN_PAGE:
    from .upload_widget import Upload
else:
    from .upload_view import UploadView as Upload

__all__ = ["Upload"]
