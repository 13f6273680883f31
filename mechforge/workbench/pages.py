"""Pages and their parts, from the templates in `templates/workbench/`. They escape what they are given."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any
from urllib.parse import urlencode

from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from mechforge.core.diagnostic import Diagnostic
from mechforge.core.files import bundled
from mechforge.core.rounding import figure
from mechforge.core.text import counted, listed, printable
from mechforge.core.version import __version__
from mechforge.workbench.bench import Bench
from mechforge.workbench.menu import SCREENS
from mechforge.workbench.remedies import in_the_workbench
from mechforge.workbench.static_files import scripts_in, static_address

Answer = dict[str, Any]
"""What a route gives a script, as JSON."""

_QUOTED = re.compile(r"`([^`]+)`")


def address(path: str, **parameters: object) -> str:
    """An address on this server, without the parameters that are empty."""
    given = {name: value for name, value in parameters.items() if value not in (None, "")}
    return f"{path}?{urlencode(given, doseq=True, errors='replace')}" if given else path


def _as_a_sentence(message: str) -> Markup:
    """A command's message for a page: with a capital, and with what it quotes set as code."""
    message = in_the_workbench(message)
    sentence = message[:1].upper() + message[1:]
    return Markup(_QUOTED.sub(r"<code>\1</code>", str(escape(sentence))))


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(bundled("templates") / "workbench"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        address=address, counted=counted, listed=listed, version=__version__, screens=SCREENS
    )
    environment.globals.update(static=static_address(), scripts_in=scripts_in)
    environment.filters.update(commas="{:,}".format, figure=figure, sentence=_as_a_sentence)
    return environment


def compile_templates() -> None:
    """Do now what the first visit to each screen would otherwise wait for."""
    for name in _templates().list_templates(["html"]):
        _templates().get_template(name)


def fragment(bench: Bench, template: str, /, **values: object) -> str:
    """A template's HTML. Each is given the `folder`."""
    html = _templates().get_template(template).render(values, folder=bench.folder, identity=bench.identity)
    return printable(html)


def page(bench: Bench, template: str, /, **values: object) -> HTMLResponse:
    """A whole page. Its template extends `shared/page.html`."""
    return HTMLResponse(fragment(bench, template, **values))


def findings_html(bench: Bench, findings: Iterable[Diagnostic]) -> str:
    return fragment(bench, "shared/findings.html", found=list(findings))
