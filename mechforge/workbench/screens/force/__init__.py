"""The routes of the force screen."""

from fastapi import APIRouter

from mechforge.workbench.screens.force import editing, files, showing

router = APIRouter()
for part in (showing, editing, files):
    router.include_router(part.router, prefix="/force")
