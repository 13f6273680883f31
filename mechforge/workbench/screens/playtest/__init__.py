"""The routes of the play-test screen. Its choices, and the job that it shows, are in its address."""

from fastapi import APIRouter

from mechforge.workbench.screens.playtest import replays, trials

router = APIRouter()
router.include_router(trials.router)
router.include_router(replays.router)
