"""The pages of paper are opened as those of the web edition are."""

from tests.svmteach.site.conftest import visit  # noqa: F401
