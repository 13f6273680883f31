"""Following a job, stopping it, and fetching the files that it has made."""

from fastapi import APIRouter, HTTPException
from fastapi.responses import FileResponse

from mechforge.workbench.bench import TheBench
from mechforge.workbench.pages import Answer, findings_html

router = APIRouter(prefix="/jobs")

OWN_PAGES_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline';"
    " img-src data:; font-src data:; frame-ancestors 'self'"
)
"""A report, replay or phone page holds its own styles and scripts, and may ask the server for nothing."""


@router.get("/{job_id}")
def progress(bench: TheBench, job_id: str) -> Answer:
    job = bench.jobs.find(job_id)
    state = job.state
    problem = findings_html(bench, job.findings) if state == "failed" else ""
    return {"state": state, **job.stage._asdict(), "findings": problem}


@router.post("/{job_id}/stop")
def stop(bench: TheBench, job_id: str) -> Answer:
    bench.jobs.find(job_id).stop()
    return {}


@router.get("/{job_id}/files/{name}")
def file(bench: TheBench, job_id: str, name: str, download: bool = False) -> FileResponse:
    made = {path.name: path for path in bench.jobs.find(job_id).folder.iterdir() if path.is_file()}
    if name not in made:
        raise HTTPException(404)
    return FileResponse(
        made[name],
        filename=name,
        content_disposition_type="attachment" if download else "inline",
        headers={"Content-Security-Policy": OWN_PAGES_POLICY} if name.endswith(".html") else None,
    )
