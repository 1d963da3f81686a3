"""Run a master's cells, in a grading kernel, among names of their own, and report on each."""

import ast
import builtins
import copy
import os
import traceback
from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any

from lessonkit.answers.stopwatch import TooSlow
from svmcore.homework.sheet import Homework, Judgement

from . import cell_names
from .seals import Seals, imported_sets, stand_ins

REPORT = "application/vnd.svmcore.report+json"
# A right answer can meet these too: in another order of cells, or on another machine.
_CIRCUMSTANCES = (NameError, ImportError, OSError, MemoryError, EOFError)
_MACHINE = (ImportError, MemoryError)


class _Beyond(dict):
    """What a master's cell finds beyond its own names: Python's, and then the student's answers."""

    def __init__(self, theirs: dict[str, Any]) -> None:
        super().__init__(vars(builtins))
        self._theirs = theirs

    def __missing__(self, name: str) -> Any:
        return self._theirs[name]


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__context__


class Scope:
    """The master's names. A student is given those that they would have at home, and no others."""

    def __init__(self, shell: Any) -> None:
        self._shell, self._theirs, self._folder = shell, shell.user_ns, os.getcwd()
        self._beyond = _Beyond(self._theirs)
        self._ours: dict[str, Any] = {"__name__": "__main__", "__builtins__": self._beyond}
        self._given: dict[str, Any] = {}
        self._judgements: list[Judgement] = []
        self._seals = Seals()

    def run(self, source: str, shown: str, answers: list[str], is_test: bool) -> Any:
        """Run a cell, of which the student had the part `shown`, and return its last value.

        From here on, the names in `answers` are the student's.
        """
        changed = self._seals.mend()
        for name in answers:
            self._ours.pop(name, None)
            self._beyond.pop(name, None)
        changed += stand_ins(self._sheets(), self._theirs)
        self._judgements.clear()
        report: dict[str, Any] = {"passed": False}
        try:
            value = self._statements(source, shown, is_test)
            report["passed"] = True
            return value
        except BaseException as error:
            report |= self._explained(error)
            raise
        finally:
            if changed_meanwhile := self._seals.mend():
                report["passed"] = False
            self._seals.extend()
            report["changed"], report["imported"] = changed + changed_meanwhile, imported_sets()
            report["verdicts"] = [bool(verdict) for verdict, _ in self._judgements]
            self._shell.display_pub.publish({REPORT: report})

    def _sheets(self) -> dict[str, Homework]:
        return {name: it for name, it in self._ours.items() if issubclass(type(it), Homework)}

    def _statements(self, source: str, shown: str, is_test: bool) -> Any:
        code = self._shell.transform_cell(source)
        file = self._shell.compile.cache(code)
        statements = ast.parse(code, file).body
        seen = {ast.dump(one) for one in cell_names.parsed(shown).body} if is_test else set()
        value = None
        for statement in statements:
            is_hidden = is_test and ast.dump(statement) not in seen
            if is_hidden:
                self._stop_if_wrong()
            before, value = dict(self._ours), None
            if isinstance(statement, ast.Expr):
                value = eval(compile(ast.Expression(statement.value), file, "eval"), self._ours)
            else:
                exec(compile(ast.Module([statement], []), file, "exec"), self._ours)
            for sheet in self._sheets().values():
                sheet._judgements = self._judgements
            if not is_hidden:
                new = {name for name, it in self._ours.items() if before.get(name) is not it}
                self._give(new | cell_names.set_by(statement), politely=is_test)
        if is_test:
            self._stop_if_wrong()
        return None if code.rstrip().endswith(";") else value

    def _stop_if_wrong(self) -> None:
        for verdict, _ in self._judgements:
            if not verdict:
                raise AssertionError(verdict)

    def _give(self, new: set[str], politely: bool) -> None:
        for name in new & self._ours.keys():
            is_their_own = name in self._theirs and self._theirs[name] is not self._given.get(name)
            if politely and is_their_own:
                continue
            value = self._ours[name]
            if isinstance(value, Homework | SimpleNamespace):
                value = copy.copy(value)
            self._theirs[name] = self._given[name] = value

    def _is_from_their_code(self, error: BaseException) -> bool:
        frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
        return any(
            frame.f_globals is self._theirs
            or frame.f_code.co_filename.startswith(self._folder + os.sep)
            for frame in frames
        )

    def _explained(self, error: BaseException) -> dict[str, str]:
        """Why a cell failed, unless the reason is simply a wrong answer."""
        objections = [objection for verdict, objection in self._judgements if not verdict]
        behind = [*_chain(error), *_chain(objections[0] if objections else None)]
        for cause in behind:
            said = f"{type(cause).__name__}: {cause}"
            if isinstance(cause, TooSlow | KeyboardInterrupt):
                return {"slow": said}
            if isinstance(cause, _MACHINE) and not self._is_from_their_code(cause):
                return {"machine": said}
            if isinstance(cause, _CIRCUMSTANCES):
                return {"mishap": said, "missing": getattr(cause, "name", None) or ""}
        if isinstance(error, AssertionError) or self._is_from_their_code(error):
            return {}
        return {"mishap": f"{type(error).__name__}: {error}"}
