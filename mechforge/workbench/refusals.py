"""Whatever a use case refuses, as findings that a page can show."""

from mechforge.app.requests import RequestError
from mechforge.core.diagnostic import Code, Diagnostic, InputError

BAD_REQUEST = Code("bad-request", "What was asked of the workbench makes no sense, whatever the files hold.")


def as_findings(error: InputError | RequestError) -> tuple[Diagnostic, ...]:
    """The flag at fault is left out of a request's error, since a page has no flags."""
    return error.diagnostics if isinstance(error, InputError) else (BAD_REQUEST(error.message),)
