"""Check that an installed `mechforge serve` works in the current folder, which is empty.

    python tests/workbench/first_visit.py PATH/TO/mechforge

It is run on the wheel, where a template, script or typeface that was left out of the package would show.
"""

import re
import subprocess
import sys
import time
from pathlib import Path

import httpx

PAGES = ("/", "/library", "/lab", "/lab?file=First.yaml", "/force", "/print", "/playtest")


def visit(client):
    client.post("/lab/new", json={"name": "First"}).raise_for_status()
    assert Path("First.yaml").is_file()
    for page in PAGES:
        html = client.get(page).raise_for_status().text
        for address in re.findall(r'"(/static/[^"#]+)', html):
            client.get(address).raise_for_status()
    client.get("/fonts/SourceSansPro-Regular.ttf").raise_for_status()

    # A job runs in a process of its own, which must find the package too.
    job = client.post("/playtest/start", json={"a": "First.yaml", "b": "Merlin", "games": 2}).json()["job"]
    while (state := client.get(f"/jobs/{job}").json()["state"]) == "running":
        time.sleep(0.2)
    assert state == "done"


def main():
    command = [sys.argv[1], "serve", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            with httpx.Client(base_url=address, timeout=120, trust_env=False) as client:
                visit(client)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
