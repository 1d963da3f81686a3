"""A page's Python shows figures and questions with none of Jupyter's libraries."""

import json
import os
import subprocess
import sys

PROGRAM = """
import json, sys
from lessonkit.page.session import Session

cell = 'import svmcore as svm; svm.practice("support-vectors", 1)'
session = Session(json.dumps({"sources": [cell], "editable": [0]}))
outputs = json.loads(session.handle('{"cell": 0}'))["cells"]["0"]["outputs"]
loaded = sorted({"IPython", "ipywidgets", "threadpoolctl"} & set(sys.modules))
print(json.dumps([[output["kind"] for output in outputs], loaded]))
"""


def test_in_a_page_a_question_shows_its_form_and_loads_nothing_of_jupyter():
    environment = os.environ | {"LESSONKIT_HOST": "page"}
    printed = subprocess.check_output([sys.executable, "-c", PROGRAM], env=environment)
    assert json.loads(printed) == [["view"], []]
