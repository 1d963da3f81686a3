"""Settings for this class. Both `svmcore homework` and `nbgrader` read them."""

from svmcore.homework.grader import configure

configure(
    get_config(),  # noqa: F821
    phrase="self-study",  # decides everybody's numbers: keep it once a set is handed out
    seconds=60,  # for each cell
    worked_as={},  # to accept a mistyped ID: {"real ID": "ID as typed"}
)
