"""Ways to measure, which the suites share."""

import os
import statistics
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from itertools import pairwise
from pathlib import Path

import psutil
from PySide6.QtCore import Qt, QTimer

from maquette.control import link
from tests.support.cli import until


def spread(name, times):
    """A median and a 95th percentile."""
    high = statistics.quantiles(times, n=20, method="inclusive")[-1] if len(times) > 1 else times[0]
    return {f"{name}_ms": round(statistics.median(times), 1), f"{name}_p95_ms": round(high, 1)}


def timed(work):
    began = time.perf_counter()
    work()
    return round((time.perf_counter() - began) * 1000, 1)


def family(pid):
    return [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]


def megabytes(pid):
    """The proportional set size of a process and all its children."""
    total = 0
    for process in family(pid):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_full_info().pss
    return round(total / 1e6)


def held(driver, work, afterwards_ms=500):
    """How long `work` takes, and the longest that the GUI thread goes without a turn of its loop."""
    moments = [time.perf_counter()]
    pulse = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    pulse.timeout.connect(lambda: moments.append(time.perf_counter()))
    pulse.start()
    took = timed(work)
    driver.qtbot.wait(afterwards_ms)
    pulse.stop()
    return {"ms": round(took), "stall_ms": round(max(b - a for a, b in pairwise(moments)) * 1000)}


@contextmanager
def window_process(home, module="maquette_ui"):
    command, environment = [sys.executable, "-m", module], os.environ | {"MAQUETTE_HOME": str(home)}
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        try:
            until((Path(home) / link.ADDRESS).exists)
            yield process
        finally:
            process.terminate()


def command(*arguments):
    """Its wall time, and the peak memory of its largest process."""
    began = time.perf_counter()
    words = [sys.executable, "-m", "maquette_ui", *map(str, arguments)]
    # Through a small process, because a child starts with the peak of the one that it was forked from.
    counting = "import resource as r, subprocess as s, sys; s.run(sys.argv[1:], stdout=s.DEVNULL, check=True); print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"
    peak = int(subprocess.check_output([sys.executable, "-S", "-c", counting, *words]))
    return {"ms": round((time.perf_counter() - began) * 1000), "mb": peak // 1000}
