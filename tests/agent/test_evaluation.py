import pytest

from tests.evaluation.tasks import COUNTER, FRUIT, GREETER
from tests.support.cli import result


@pytest.mark.slow
def test_the_evaluation_tells_an_app_that_behaves_from_one_that_only_renders(server):
    answers = {1: COUNTER, 15: GREETER + "\n", 27: FRUIT}
    server.calls_tools = False
    server.will(*(f"```tsx App.tsx\n{source}```" for source in answers.values()))
    report = result("--base-url", f"{server.url}/v1", "--only", *answers, module="tests.evaluation.run")
    assert [row["behaves"] for row in report["rows"]] == [True, False, True]
    assert (report["all"]["renders"], report["repaired"]) == (1, 1)
