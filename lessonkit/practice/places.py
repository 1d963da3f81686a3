"""Where a topic is taught, as plain data for a link."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from .problems import Topic


class Chapter(NamedTuple):
    """A chapter's title, and the name of its notebook without the suffix."""

    title: str = ""
    notebook: str = ""


Chapters = Mapping[int, Chapter]


def is_optional(topic: Topic) -> bool:
    """Whether a reader may have skipped the section that teaches it."""
    return topic.section.endswith("(optional)")


def title_of(topic: Topic) -> str:
    """What is asked, from the recipe's docstring."""
    title = (topic.recipe.__doc__ or "").strip().partition("\n")[0] or topic.name
    return f"{title} (optional)" if is_optional(topic) else title


def section_of(topic: Topic, chapters: Chapters) -> dict[str, Any]:
    """The type `Section` of progress.js."""
    notebook = chapters.get(topic.chapter, Chapter()).notebook
    return {"chapter": topic.chapter, "heading": topic.section, "notebook": notebook}
