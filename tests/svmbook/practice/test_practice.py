"""The practice page has only the tests of every notebook, which ../conftest.py adds."""
