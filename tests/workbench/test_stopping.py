"""Stopping a job that has processes of its own, as a play-test has on a computer with several cores."""

import threading
import time

from mechforge.core.workers import workers
from mechforge.workbench.job_process import Assignment, WorkspaceOptions
from mechforge.workbench.jobs import Jobs
from tests.workbench.served import PATIENCE


def endless_game(sign):
    sign.touch()
    threading.Event().wait(PATIENCE)


def play_on_two_cores(_worker, signs):
    with workers(2) as pool:
        try:
            list(pool.map(endless_game, signs))
        except KeyboardInterrupt:
            return "the games so far"
    return "every game"


def test_a_job_that_is_stopped_in_the_middle_of_long_games_keeps_its_result(tmp_path):
    signs = [tmp_path / "first", tmp_path / "second"]
    jobs = Jobs()
    job = jobs.start("Playing", Assignment(play_on_two_cores, signs, WorkspaceOptions(), None))
    while job.is_running and not all(sign.exists() for sign in signs):
        time.sleep(0.05)
    jobs.close()
    assert (job.state, job.result) == ("done", "the games so far")
