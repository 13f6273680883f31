"""What is wrong with an input, where, and the way out."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from mechforge.core.text import split_lines

Severity = Literal["error", "warning", "note"]
LONGEST_MESSAGE = 500


class Place(NamedTuple):
    """A spot in a file. Lines and columns count from 1."""

    file: str = ""
    line: int | None = None
    column: int | None = None


NOWHERE = Place()


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """One finding. `code` is stable; the wording of `message` and `help` is not."""

    code: str
    severity: Severity
    message: str
    file: str = ""
    line: int | None = None
    column: int | None = None
    help: str = ""
    excerpt: str = ""

    def as_json(self) -> dict[str, object]:
        keys = ("code", "severity", "message", "file", "line", "column", "help")
        return {key: getattr(self, key) for key in keys}

    def __str__(self) -> str:
        where = ":".join(str(part) for part in (self.file, self.line) if part)
        text = f"{self.severity}[{self.code}]: {self.message}" + (f" ({self.help})" if self.help else "")
        return f"{where}: {text}" if where else text


class InputError(Exception):
    """An input cannot be used. `diagnostics` says why."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class Code(NamedTuple):
    """A kind of finding. Declare each once, at module level: the reference page is made from them."""

    name: str
    meaning: str
    severity: Severity = "error"

    def __call__(self, message: str, at: Place = NOWHERE, help: str = "") -> Diagnostic:
        if len(message) > LONGEST_MESSAGE:
            half = LONGEST_MESSAGE // 2
            message = f"{message[:half]} ... {message[-half:]}"
        return Diagnostic(self.name, self.severity, message, at.file, at.line, at.column, help)


def has_errors(diagnostics: Iterable[Diagnostic]) -> bool:
    return any(found.severity == "error" for found in diagnostics)


def with_excerpts(diagnostics: Iterable[Diagnostic], file: str, text: str) -> tuple[Diagnostic, ...]:
    """The diagnostics, each of those about `file` now carrying the line of `text` that it points at."""
    lines: list[str] = []
    quoted = []
    for found in diagnostics:
        if found.file == file and found.line and not found.excerpt:
            lines = lines or split_lines(text)
            if found.line <= len(lines):
                found = replace(found, excerpt=lines[found.line - 1][:200].rstrip())
        quoted.append(found)
    return tuple(quoted)
