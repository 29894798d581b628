"""Inputs past each limit, and the worst that each parser can be given. The caller caps memory and processor time."""

import tempfile
import time
import zipfile
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import pytest

from maquette import limits, publishing
from maquette.agent import attachments, contract
from maquette.agent.ask import Ask
from maquette.build import packets
from maquette.control.front import Front
from maquette.control.messages import Call, Caller
from maquette.control.operations import Operations
from maquette.drafts.gate import Change
from maquette.errors import Refused
from maquette.home import Home
from maquette.host import data
from maquette.host.net.declarations import Declaration
from maquette.source import passages
from maquette.source.closer import closed
from maquette.studio import Studio
from maquette.workspace import events
from maquette.workspace.executor import Executor


def sparse(file, size):
    with file.open("wb") as opened:
        opened.truncate(size)
    return file


def zipped(file, count, size):
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("App.tsx", "export default () => 1")
        for number in range(count):
            archive.writestr(f"static/{number}.bin", bytes(size))
    return file


def repeat(event, times):
    executor = Executor()
    executor.dispatch(events.Open("a"))
    for _ in range(times):
        executor.dispatch(event())


def refusals(studio, folder):
    app = studio.app(studio.create("App").id)

    def change(files):
        return lambda: app.apply(Change(1, files(), "designer", "Too much"))

    def call():
        too_long = Call(
            caller=Caller(id="a", name="a"), tool="snapshot", arguments=" " * (limits.AGENT_CALL_BYTES + 1)
        )
        answer = Operations(studio, Executor(), Front()).perform(too_long)
        raise Refused(answer.data["error"]) if answer.failed else AssertionError

    return {
        "SOURCE_FILES": change(lambda: {f"{n}.ts": b"1" for n in range(limits.SOURCE_FILES)}),
        "SOURCE_BYTES": change(lambda: {"a.ts": bytes(limits.SOURCE_BYTES)}),
        "FILES": change(lambda: {f"static/{n}": b"1" for n in range(limits.FILES)}),
        "FILE_BYTES": change(lambda: {"static/a": bytes(limits.FILE_BYTES + 1)}),
        "a huge file": lambda: studio.take_in(sparse(folder / "a.tsx", 10**11)),
        "a huge parcel": lambda: studio.take_in(sparse(folder / "a.maquette", 10**11)),
        "IMPORT_BYTES": lambda: studio.take_in(zipped(folder / "a.zip", 11, 50 * limits.MB)),
        "FILES in a zip": lambda: studio.take_in(zipped(folder / "b.zip", limits.FILES, 1)),
        "STORAGE_CHARACTERS": lambda: data.checked({"local": {"a": "x" * limits.STORAGE_CHARACTERS}}),
        "SECRET_CHARACTERS": lambda: app.network.set_secret(
            Declaration(name="a", description="", hosts=[]), "x" * (limits.SECRET_CHARACTERS + 1)
        ),
        "NOTE_CHARACTERS": lambda: publishing.publish(app, None, "x" * (limits.NOTE_CHARACTERS + 1)),
        "NAME_CHARACTERS": lambda: studio.create("x" * 10**7),
        "PROMPT_CHARACTERS": Ask("x" * (limits.PROMPT_CHARACTERS + 1)).check,
        "ATTACHMENTS": Ask(
            "x", [attachments.Upload("document", "a.txt", b"a")] * (limits.ATTACHMENTS + 1)
        ).check,
        "ATTACHMENT_BYTES": lambda: attachments.from_file(sparse(folder / "a.txt", 10**11)),
        "TABS": partial(repeat, lambda: events.Open("a"), limits.TABS),
        "PANES": partial(repeat, lambda: events.Divide("right"), limits.PANES),
        "AGENT_CALL_BYTES": call,
    }


def worst_cases():
    for name, body in {"endless list": b"\5\xff\xff\xff\xff", "deep": b"\5\1\0\0\0" * 10**6}.items():
        yield f"packet, {name}", partial(packets.decode, bytes(4) + body)
    for piece in ("[", '{"data":', " ", "```\n", '"\\'):
        yield (
            f"contract, {piece!r}",
            partial(lambda words: (contract.is_reply(words), contract.read(words)), piece * 10**6),
        )
    for piece, old in (
        ("a\n", "a\n" * 500 + "b"),
        (" ", " " * 2_000 + "b"),
        ("\n", "\n" * 500 + "b"),
        ("a 'b'\n", "a “b”\n" * 300 + "c"),
        ("ab", "ab" * 9_000 + "c"),
    ):
        yield (
            f"matcher, {piece!r}",
            partial(passages.replaced, "a.ts", piece * (10**6 // len(piece)), old, "new"),
        )
    for piece in (
        "<p>",
        "(",
        "`${",
        "<a ",
        "=/[",
        "</",
        "a ? ",
        "/*",
        "<a<",
        "(<a<",
        "<p>&",
        "? ",
        "?" + " " * 999,
        "'",
        "{<a/>}",
        "=/\\",
    ):
        yield (
            f"closer, {piece[:6]!r}",
            partial(closed, "<p>{" + piece * (limits.SKETCH_CHARACTERS // len(piece))),
        )


def main():
    with (
        tempfile.TemporaryDirectory() as name,
        closing(Studio(Home(Path(name, "home")), None, lambda _: None)) as studio,
    ):
        cases = [(name, work, pytest.raises(Refused)) for name, work in refusals(studio, Path(name)).items()]
        for name, work, outcome in [
            *cases,
            *((*each, suppress(Refused, ValueError)) for each in worst_cases()),
        ]:
            print(name, end=": ", flush=True)
            began = time.process_time()
            with outcome:
                work()
            print(f"{time.process_time() - began:.2f} s")
        assert [record.name for record in studio.library.records()] == ["App"]
        assert studio.named("App").draft.sync().revision == 1


if __name__ == "__main__":
    main()
