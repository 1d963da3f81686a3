"""The reader's own data. The kit reads the file."""

from lessonkit.tables import load_table

__all__ = ["load_table"]
