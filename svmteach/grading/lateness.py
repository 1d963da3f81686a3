"""Whether a submission is flagged as late. The flag changes no mark.

Three things can say so: `collect --late`, LATE in Canvas's name for the file, and the status in
Moodle's worksheet. The first two are kept in the submission's record. The third is read each time.
"""

from .download_names import Label, label_in
from .moodle_worksheet import Status
from .records import Record


def of_delivery(
    before: Record, label: Label | None, *, is_new: bool, is_carried_on: bool, said_late: bool
) -> bool:
    """The flag to record for a delivery. A new one `is_carried_on` if it only adds to the last."""
    if label and label.late:
        return True
    if is_new:
        return said_late or (before.late and is_carried_on)
    earlier = label_in(before.label)
    was_excused = label and earlier and earlier.late  # Canvas has dropped LATE from the name
    return before.late and not was_excused


def in_results(record: Record, status: Status) -> str:
    """What the column "late" says."""
    return "yes" if record.late else status.late
