"""Whom the workbench answers, which files it reaches, and what it says when it cannot start."""

import os
import socket
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from mechforge.workbench import running
from mechforge.workbench.static_files import static_address
from tests.workbench.served import PATIENCE

SECRET = "format: 1\nchassis: Sealed Orders\ntons: 50\nwalk: 4\narmor: max\n"
NEW_FILE = {"path": "new.yaml", "text": SECRET}
needs_links = pytest.mark.skipif(os.name == "nt", reason="only an administrator may make a link")


@pytest.fixture
def outside(tmp_path):
    """A design that is in neither the folder nor a library."""
    path = tmp_path / "outside.yaml"
    path.write_text(SECRET)
    return path


def test_it_listens_on_loopback_alone():
    with running.listen(0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


@pytest.mark.parametrize(
    "host", ["elsewhere.example", "127.0.0.1.elsewhere.example", "localhost.example:8325", ""]
)
@pytest.mark.parametrize("address", ["/", f"{static_address()}/mark.svg", "/start/files"])
def test_a_foreign_host_is_refused(served, host, address):
    assert served.client.get(address, headers={"Host": host}).status_code == 403


def test_localhost_is_answered(served):
    assert served.client.get("/", headers={"Host": f"localhost:{served.port}"}).status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://elsewhere.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_a_change_that_another_site_asks_for_is_refused(served, headers):
    assert served.client.post("/files/save", json=NEW_FILE, headers=headers).status_code == 403
    assert list(served.folder.iterdir()) == []


def test_another_sites_page_can_link_to_the_workbench_but_cannot_change_anything(browser, served, tmp_path):
    (tmp_path / "index.html").write_text(f'<a href="{served.address}/">Workbench</a>')
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site, browser.new_context() as context:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        tab = context.new_page()
        tab.goto(f"http://127.0.0.1:{site.server_port}/")
        tab.evaluate(
            "([address, body]) => fetch(address, {method: 'POST', mode: 'no-cors', body}).catch(() => {})",
            [f"{served.address}/start/upload?name=planted.yaml", SECRET],
        )
        tab.click("a")
        tab.wait_for_selector("text=Your workbench")
        site.shutdown()
    assert list(served.folder.iterdir()) == []


def test_a_page_of_another_folders_workbench_is_refused(served):
    answer = served.client.post("/files/save", json=NEW_FILE, headers={"Workbench-Folder": "another"})
    assert answer.status_code == 409
    assert list(served.folder.iterdir()) == []


@needs_links
def test_no_route_reaches_a_file_outside_the_folder(served, outside):
    (served.folder / "link.yaml").symlink_to(outside)
    (served.folder / "door").symlink_to(outside.parent)
    relative = os.path.relpath(outside, served.folder)
    for path in (str(outside), relative, f"own/../{relative}", "link.yaml", "door/outside.yaml"):
        body = {"path": path, "input": path, "name": "Copy", "text": "changed"}
        changes = ("/files/save", "/files/compare", "/lab/edit", "/lab/copy", "/force/add", "/start/delete")
        answers = [served.client.post(address, json=body) for address in changes]
        answers += [served.client.get(address, params={"file": path}) for address in ("/lab", "/force")]
        answers.append(served.client.get("/files/version", params={"path": path}))
        for answer in answers:
            assert answer.status_code == 403, answer.url
            assert "Sealed Orders" not in answer.text
    assert "link.yaml" not in served.ask("/start/files")["regions"]["own-files"]
    assert [path.read_text() for path in outside.parent.iterdir()] == [SECRET]


def test_a_design_or_roster_cannot_name_a_file_outside_the_folder(served, outside):
    variant = f"format: 1\nbased_on: '{outside}'\nmodel: X\n"
    shown = "".join(served.ask("/lab/edit", {"path": "own.yaml", "text": variant})["regions"].values())
    (served.folder / "force.yaml").write_text(f"format: 1\nname: Ours\nunits: ['{outside}']\n")
    listed = served.ask("/start/files")["regions"]["own-files"]
    for html in (shown, listed):
        assert "outside the workbench" in html
        assert "Sealed Orders" not in html


@pytest.mark.parametrize(
    "address", [f"{static_address()}/%2e%2e/shared/page.html", "/fonts/..%2f__init__.py", "/docs"]
)
def test_only_the_scripts_styles_and_typeface_are_served_as_files(served, address):
    assert served.client.get(address).status_code == 404


def test_a_request_past_the_limit_is_refused(served):
    with socket.create_connection(("127.0.0.1", served.port), PATIENCE) as line:
        line.sendall(b"POST /files/save HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000000\r\n\r\n")
        assert b" 413 " in line.recv(100)


def test_a_busy_port_gets_a_message(run, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        result = run("serve", tmp_path, "--port", busy.getsockname()[1], "--no-browser")
    assert result.exit_code == 1
    assert "another program is using it" in result.output
    assert "--port 0" in result.output


def test_the_next_port_is_taken_if_the_usual_one_is_busy(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        monkeypatch.setattr(running, "USUAL_PORTS", [busy.getsockname()[1], 0])
        with running.listen(None) as listener:
            assert listener.getsockname() != busy.getsockname()


@pytest.mark.parametrize("name", ["missing", "outside.yaml"])
def test_a_folder_that_cannot_be_read_gets_a_message(run, outside, name):
    result = run("serve", outside.with_name(name), "--no-browser")
    assert result.exit_code == 1
    assert "cannot read the folder" in result.output


def test_no_other_command_loads_the_server():
    script = (
        "import sys; from mechforge.cli import main\n"
        "for words in (['--help'], ['validate', 'Merlin']): main(words, standalone_mode=False)\n"
        "sys.exit(any(name in sys.modules for name in ('fastapi', 'uvicorn', 'mechforge.workbench')))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0
