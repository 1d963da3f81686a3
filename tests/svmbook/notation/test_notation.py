"""The page of notation has only the tests of every notebook, which ../conftest.py adds."""
