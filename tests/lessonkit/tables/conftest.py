import io

import openpyxl
import pytest

import svmcore as svm


@pytest.fixture
def load(tmp_path):
    """`load_table` on a file with the given text or bytes."""

    def load(content, name="data.csv", **choices):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return svm.load_table(path, **choices)

    return load


@pytest.fixture
def workbook():
    """The bytes of an xlsx file whose sheets hold the given rows."""

    def workbook(**sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        book.save(stream := io.BytesIO())
        return stream.getvalue()

    return workbook
