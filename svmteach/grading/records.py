"""What a class's folder remembers of each submission, beside nbgrader's gradebook."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

Given = tuple[float | None, float | None, str | None]  # a person's mark, extra credit and comment


def digest(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(parts)).hexdigest()


def save(path: Path, content: bytes | str) -> None:
    """Write all of a file or none of it, so that an interruption leaves nothing half made."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    draft.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)
    draft.replace(path)


@dataclass
class Record:
    """One student's record for one set."""

    # From `collect`.
    label: str = ""  # how Canvas or Moodle named the work; the feedback goes back under it
    late: bool = False
    draft: bool = False  # the student had not yet handed it in for grading
    files: list[str] = field(default_factory=list)  # what came beside the notebook
    attachment: int = 0  # Canvas's number for the newest file
    refused: str = ""  # why the newest delivery was not collected
    delivered: list[str] = field(default_factory=list)  # the digest of each version, oldest first
    # From `grade`.
    graded: str = ""  # the digest of all that the automatic marks depend on
    output: str = ""  # the digest of the notebook that the run made
    rules: int = 0  # the edition of the grading rules under which `answers` was noted
    holds: list[tuple[str, list[str]]] = field(default_factory=list)  # a cause, and its tests
    confirmed: list[str] = field(default_factory=list)  # the digests of holds that were lifted
    failure: str = ""  # why the last run did not end
    slow: list[str] = field(default_factory=list)  # cells that ran out of time
    mistakes: dict[str, str] = field(default_factory=dict)  # by test: why it failed
    answers: dict[str, str] = field(default_factory=dict)  # by cell: the digest of the work
    withdrawn: dict[str, str] = field(default_factory=dict)  # marks that earlier work was given
    shelved: dict[str, Given] = field(default_factory=dict)  # those, by cell and the work's digest
    overridden: dict[str, list[float]] = field(default_factory=dict)  # by hand, and automatic
    accepted: list[str] = field(default_factory=list)  # an ID and a phrase, as typed
    rejected: list[str] = field(default_factory=list)

    @classmethod
    def load(cls, path: Path) -> "Record":
        try:
            return cls(**json.loads(path.read_bytes())) if path.exists() else cls()
        except (ValueError, TypeError):
            raise ValueError(
                f"{'/'.join(path.parts[-3:])} is damaged. Put it back from a backup, or delete it "
                "and collect again: the marks stay, but not your decisions on this student"
            ) from None

    def store(self, path: Path) -> None:
        save(path, json.dumps(asdict(self), indent=1))
