from tests.evaluation.tasks import COUNTER, FRUIT, GREETER
from tests.support.cli import result


def test_the_evaluation_tells_an_app_that_behaves_from_one_that_only_renders(server):
    answers = {
        1: COUNTER,
        14: COUNTER.replace("(0)", "(100)"),
        15: GREETER + "\n",
        21: COUNTER,
        25: GREETER,
        27: FRUIT,
    }
    server.calls_tools = False
    server.will(*(f"```tsx App.tsx\n{source}```" for source in answers.values()))
    report = result("--base-url", f"{server.url}/v1", "--only", *answers, module="tests.evaluation.run")
    assert [row["behaves"] for row in report["rows"]] == [True, True, False, True, True, True]
    assert (report["all"]["renders"], report["repaired"]) == (1, 1)
