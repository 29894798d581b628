import json
import threading

from maquette.agent.sketch import Sketch
from maquette.agent.speech import Call
from maquette_ui.testing.model import Answer
from tests.support.apps import COUNTER

ROOT = """import Top from "./Top";
import { Bottom } from "./parts/Bottom";
import { useThings, LIMIT } from "./things";
import content from "@/content.json";
export default function App() {
  const [things] = useThings();
  return <main className="h-screen bg-[#0000ff] text-white"><Top />{content.a.b}{things.map(String)}{LIMIT}<Bottom /><Later /></main>;
}
function Later() { return null; }
"""
TOP = """export default function Top() {
  localStorage.setItem("from", "the sketch");
  fetch("%s").catch(() => {});
  return <header className="h-40 bg-[#ff0000]">Words that go on for a while, and on, and on, and on, and on, and on</header>;
}"""
THROWS = "export function Bottom() { return <p>{null.name} and words that go on, and on, and on, and on, and on, and on</p>; }"


class Gates:
    """Holds a stream at these shares of its length."""

    def __init__(self, *shares):
        self.shares, self.opened, self.held = [*shares], threading.Semaphore(0), 0

    def __call__(self, share):
        if self.shares and share >= self.shares[0]:
            self.shares.pop(0)
            self.held += 1
            self.opened.acquire(timeout=60)


def writing(files, *cuts):
    """An answer that waits at the end of each of these passages."""
    calls = [("write_file", {"path": path, "content": text}) for path, text in files.items()]
    pieces = [len(json.dumps(arguments)) // 24 + 2 for _, arguments in calls]
    places = [sum(pieces[:n]) + json.dumps(calls[n][1]).index(words) // 24 + 4 for n, words in cuts]
    return Answer(calls=calls, pause=Gates(*(place / (sum(pieces) + 3) for place in places)))


def colour(maquette):
    return maquette.preview.grab().toImage().pixelColor(300, 100).name()


def test_an_app_grows_on_screen_touches_nothing_and_stop_puts_the_draft_back(maquette):
    maquette.stub("https://api.example.com/a")
    maquette.create(COUNTER)
    maquette.by_role("button", "Add one").click()
    files = {"App.tsx": ROOT, "Top.tsx": TOP % "https://api.example.com/a", "parts/Bottom.tsx": THROWS}
    answer, seen = writing(files, (0, "<Later"), (1, "Words"), (2, "and words")), []
    maquette.view.sketch.drawn.connect(lambda: seen.append(colour(maquette)))
    maquette.model.will(answer)
    maquette.say("Write it")
    maquette.wait(lambda: seen and seen[-1] != "#0000ff" and seen[-1].endswith("ff"))  # a skeleton, on blue
    answer.pause.opened.release()
    maquette.wait(lambda: colour(maquette) == "#ff0000")
    answer.pause.opened.release()
    maquette.wait(lambda: maquette.view.sketch.visit.verdict.status == "crashed")
    assert (colour(maquette), maquette.preview.state, "#ffffff" in seen) == ("#ff0000", "ready", False)

    maquette.press("Stop")
    answer.pause.opened.release()
    maquette.wait_for_turn()
    assert not maquette.view.sketch.isVisible()
    assert "Count 1" in maquette.in_app("document.body.innerText")
    assert (
        maquette.view.app.draft.sync().revision,
        maquette.storage,
        maquette.requests,
        maquette.console,
    ) == (1, {}, [], [])


def test_the_real_app_takes_over_from_a_fenced_reply(maquette):
    maquette.create(COUNTER)
    code = (
        'import "react";\nconst App = () => (\n  <p className="h-screen bg-[#ff0000]">'
        + "Word " * 40
        + "</p>\n);\nexport default App;"
    )
    answer = Answer(f"```tsx\n{code}\n```\nDone.", pause=Gates(0.5))
    maquette.model.calls_tools = False
    maquette.model.will(answer)
    maquette.say("Write it")
    maquette.wait(lambda: colour(maquette) == "#ff0000")
    assert maquette.preview.revision == 1
    answer.pause.opened.release()
    maquette.wait(lambda: not maquette.view.sketch.isVisible())
    maquette.wait_for_turn()
    assert (maquette.outcome.status, maquette.outcome.revision, colour(maquette)) == ("ready", 2, "#ff0000")


def test_a_part_that_takes_props_is_not_shown_as_the_root(app):
    def root(source):
        unfinished = json.dumps({"path": "App.tsx", "content": source})[:-2]
        return (
            Sketch(app)
            .program([Call("", "write_file", unfinished)])
            .code.modules["App.tsx"]
            .compiled.source.split("\n")[-1]
        )

    card = "const Card = ({ title }) => <b>{title}</b>;\n"
    assert root(card) == "export default () => null;"
    assert root(card + "function Shop() { return <Card title='a'>") == "export default Shop;"
