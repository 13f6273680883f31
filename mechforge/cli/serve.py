"""`mechforge serve`."""

import os
from pathlib import Path

import click

from mechforge.app.workspace import Workspace
from mechforge.cli import console
from mechforge.cli.options import with_workspace


@click.command("serve")
@click.argument("folder", type=click.Path(path_type=Path, readable=False), default=".")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="The port to listen on; 0 takes any free one.  [default: 8325, or the next that is free]",
)
@click.option("--no-browser", is_flag=True, help="Print the address, but do not open it.")
@with_workspace
def command(workspace: Workspace, folder: Path, port: int | None, no_browser: bool) -> None:
    """Open the workbench in your browser: design, build a force, print and play-test.

    It works on the designs and rosters in FOLDER, which is the current one unless you give another. Only
    this computer can reach it. Ctrl-C stops it.
    """
    import threading
    import webbrowser

    from mechforge.workbench import running
    from mechforge.workbench.bench import Bench
    from mechforge.workbench.job_process import WorkspaceOptions

    tables = workspace.settings.tables
    libraries = tuple(path.absolute() for path in workspace.settings.libraries)
    bench = Bench(folder, WorkspaceOptions(libraries, tables.absolute() if tables else None))
    listener = running.listen(port)
    taken = listener.getsockname()[1]
    if port is None and taken != running.USUAL_PORTS[0]:
        console.notice(f"Port {running.USUAL_PORTS[0]} is busy, so this workbench is on {taken}.")
    address = f"http://{running.LOOPBACK}:{taken}/"
    console.say(address)
    console.notice(f"The workbench is at that address, working in {bench.folder.root}. Ctrl-C stops it.")
    if not no_browser:
        # A browser that runs in the terminal would hold the server up.
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    # A design's name is then never taken for a file of some other folder.
    os.chdir(bench.folder.root)
    running.serve(bench, listener)
