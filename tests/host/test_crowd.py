import threading
from concurrent.futures import ThreadPoolExecutor

from maquette.host.crowd import Crowd
from maquette.host.verdict import Verdict

LATE = Verdict("crashed", late=True)


def test_a_check_that_is_late_in_company_is_run_again_alone():
    def check(name):
        runs.append(name)
        if runs.count(name) == 1:
            together.wait(30)
            return (LATE if name == "slow" else Verdict("crashed")), name
        return Verdict("ready"), name

    crowd, runs, together = Crowd(2), [], threading.Barrier(2)
    with ThreadPoolExecutor(2) as pool:
        results = [*pool.map(lambda name: crowd.run(lambda: check(name)), ["slow", "broken"])]
    assert ([verdict.status for verdict, _ in results], sorted(runs)) == (
        ["ready", "crashed"],
        ["broken", "slow", "slow"],
    )


def test_a_check_that_is_late_by_itself_is_believed():
    runs = []
    assert (Crowd(2).run(lambda: (LATE, runs.append(1))), runs) == ((LATE, None), [1])
