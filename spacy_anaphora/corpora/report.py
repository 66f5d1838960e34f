"""What a reader or writer could not represent, so that nothing is dropped in silence."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import AnaphoraError


def place(source: Path | str, line: int | None = None) -> str:
    return f"{source}, line {line}" if line else str(source)


def broken(source: Path | str, line: int | None, cause: str) -> AnaphoraError:
    """The error to raise for input that cannot be read at all."""
    return AnaphoraError(f"{place(source, line)}: {cause}")


@dataclass(frozen=True)
class Problem:
    """`kind` is a short noun phrase that problems are counted by: "duplicate mention".

    `source` is the file being read, or the document being written.
    """

    kind: str
    source: str
    line: int | None
    detail: str

    def __str__(self) -> str:
        head = f"{place(self.source, self.line)}: {self.kind}"
        return f"{head}: {self.detail}" if self.detail else head


@dataclass
class Report:
    """`add` records lost annotation, or raises if `strict`. `note` records what lost none."""

    strict: bool = False
    problems: list[Problem] = field(default_factory=list)
    notes: list[Problem] = field(default_factory=list)

    def add(self, kind: str, source: Path | str, line: int | None = None, detail: str = "") -> None:
        problem = Problem(kind, str(source), line, detail)
        if self.strict:
            raise AnaphoraError(f"{problem} (an error because of --strict)")
        self.problems.append(problem)

    def note(
        self, kind: str, source: Path | str, line: int | None = None, detail: str = ""
    ) -> None:
        self.notes.append(Problem(kind, str(source), line, detail))

    @property
    def counts(self) -> Counter[str]:
        return Counter(problem.kind for problem in self.problems)

    def summary(self, *, limit: int | None = 5) -> str:
        """The count of each kind, with its first `limit` places. Empty if all went well."""
        lines = []
        for title, entries in (("Not represented", self.problems), ("Note", self.notes)):
            for kind, count in Counter(entry.kind for entry in entries).most_common():
                lines.append(f"{title}: {kind} ({count})")
                shown = [entry for entry in entries if entry.kind == kind][:limit]
                for entry in shown:
                    detail = f": {entry.detail}" if entry.detail else ""
                    lines.append(f"  {place(entry.source, entry.line)}{detail}")
                if count > len(shown):
                    lines.append(f"  and {count - len(shown)} more")
        return "\n".join(lines)
