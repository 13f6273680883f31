"""New: a commented, legal YAML design to start from."""

from dataclasses import dataclass
from pathlib import Path

from mechforge.app.destinations import check_one_file, is_one_file
from mechforge.app.requests import LONGEST_NAME, SILENT, STANDARD_OUTPUT, Feedback, RequestError, check_choice
from mechforge.app.workspace import Input, Workspace
from mechforge.core.ledger import keeping_inputs
from mechforge.core.text import file_name
from mechforge.formats.detect import YAML_SUFFIXES
from mechforge.formats.outputs import write_output
from mechforge.kinds.registry import KINDS, MECH, kind_named
from mechforge.library.batch import one_design


@dataclass(frozen=True)
class NewRequest:
    """`name` is the design's, or its file's. `original` is a design to copy.

    `kind` is that of the original, or else a 'Mech, unless it is given.

    `output` is the file, a folder for it, or STANDARD_OUTPUT; by default it goes in the current folder.
    """

    name: str
    original: Input | None = None
    output: Path | None = None
    overwrite: bool = False
    kind: str | None = None


@dataclass(frozen=True)
class NewDesign:
    """The design's text, and the file that holds it, if one was written."""

    text: str
    file: Path | None


@keeping_inputs()
def new(workspace: Workspace, request: NewRequest, feedback: Feedback = SILENT) -> NewDesign:
    """Raises InputError if the original is no one design, or if the file exists."""
    name = request.name
    output = request.output
    if name.lower().endswith(YAML_SUFFIXES):
        output = output or Path(name)
        name = Path(name).stem
    if not name.strip() or len(name) > LONGEST_NAME or not name.isprintable():
        raise RequestError(f"give the design a name of 1 to {LONGEST_NAME} printable characters", "NAME")
    workspace.refresh(feedback)

    check_choice("kind", request.kind, KINDS)
    original = None
    if request.original:
        checked = one_design(request.original, workspace.settings, workspace.library)
        original = checked.design
        if not checked.valid:
            feedback.report(checked.diagnostics)
            feedback.notice(f"{checked.name} is illegal, so the copy may be too.")
    kind = kind_named(request.kind or (original.kind if original else MECH))
    if original and original.kind != kind.name:
        raise RequestError(f"{original.name} is of the kind `{original.kind}`", "--kind")
    if kind.starter is None:
        remedy = "`mechforge convert NAME --to yaml` writes the statistics of one, which you can edit"
        raise RequestError(f"there is no starter for the kind `{kind.name}`; {remedy}")
    text = kind.starter(name, original, workspace.ruleset)
    if output == STANDARD_OUTPUT:
        return NewDesign(text, None)
    path = output or Path()
    check_one_file(path, ".yaml")
    if not is_one_file(path):
        path /= f"{file_name(name)}.yaml"
    write_output(path, text, "design", overwrite=request.overwrite)
    return NewDesign(text, path)
