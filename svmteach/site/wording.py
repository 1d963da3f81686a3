"""Words that are for one edition only, as the notebooks and the contents page mark them."""

import re

_IN_JUPYTER = r'<span class="svm-jupyter">(?:(?!</span>).)*</span>'
_WHOLE_ITEM = re.compile(rf"^[-*] {_IN_JUPYTER} *(?:\n|\Z)", re.MULTILINE)
_ON_THE_WEB = re.compile(r"<!-- web: (.*?) ?-->", re.DOTALL)


def for_the_web(markdown: str) -> str:
    """The text without what is for Jupyter, and with what its comments hold for the web."""
    text = re.sub(_IN_JUPYTER, "", _WHOLE_ITEM.sub("", markdown), flags=re.DOTALL)
    return _ON_THE_WEB.sub(r"\1", text)
