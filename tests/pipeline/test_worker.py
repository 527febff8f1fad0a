import threading

import psutil
import pytest

from statreel.pipeline.failures import CancelledError
from statreel.pipeline.job import Job
from statreel.pipeline.options import Options
from statreel.pipeline.products import Film
from statreel.pipeline.run import produce
from statreel.pipeline.worker import Worker
from tests.pipeline.desk import QUICK, TINY
from tests.using import run, wait_until


def test_clips_are_drawn_side_by_side_by_workers_that_are_reused(desk):
    # Neither worker can pass until the other has arrived.
    desk.write(
        "meet.py",
        "import glob, os, time\nfrom tiny import *\n"
        "print('A scene may print.')\nopen(f'here-{os.getpid()}', 'w').close()\n"
        "for _ in range(3000):\n    time.sleep(0.01 * (len(glob.glob('here-*')) < 2))\n"
        "assert len(glob.glob('here-*')) == 2\n",
    )

    run("render", "meet.py:Tiny", "meet.py:Twin", "meet.py:Third", *QUICK, "--jobs", 2)

    assert (len(desk.runs()), len(set(desk.runs()))) == (3, 2)
    assert not any(map(psutil.pid_exists, desk.runs()))


def test_a_cancelled_worker_stays_warm_and_its_memory_does_not_grow(desk):
    job = Job.of(TINY, Options.of(fps=1, force=True))
    stall, shares, memory = desk.write("stall", ""), [], []

    with Worker() as worker:

        def cancel():
            wait_until(lambda: list(desk.folder.glob("stalled-*")))
            worker.cancel()

        threading.Thread(target=cancel).start()
        with pytest.raises(CancelledError):
            produce(Film, [job], worker=worker)
        stall.unlink()
        for _ in range(8):
            produce(Film, [job], lambda _, share: shares.append(share), worker)
            memory.append(psutil.Process(desk.runs()[0]).memory_info().rss)

    assert len(set(desk.runs())) == 1
    assert shares == [0, 0.5, 1] * 8
    one_frame = 1920 * 1080 * 4
    assert min(memory[-2:]) - max(memory[:3]) < 2 * one_frame


def test_a_cancel_may_follow_a_close_while_a_clip_is_under_way(desk):
    job, stops = Job.of(TINY, Options.of(fps=1, force=True)), []

    with Worker() as worker:

        def stop(_, share):
            if share == 0.5:
                worker.close()
                worker.cancel()
                stops.append(share)
                raise CancelledError

        with pytest.raises(CancelledError):
            produce(Film, [job], stop, worker)

    assert stops == [0.5]
