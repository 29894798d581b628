"""One agent's work on one app, with the chat's own hands and eyes."""

import threading
from dataclasses import replace

from maquette import limits
from maquette.agent.hands import Hands
from maquette.agent.tester import Seen, Tester
from maquette.agent.tools import Interact, Look, ReadFile, Tool
from maquette.app import App
from maquette.control.front import Front
from maquette.control.messages import Answer, Caller
from maquette.drafts.capabilities import Capabilities
from maquette.host.outcome import not_compiled, report

SWAP_SECONDS = 2
AFRESH = "The hidden copy had been closed while it was not in use, so it has started afresh.\n"


class Workbench:
    def __init__(self, app: App, caller: Caller, front: Front) -> None:
        self._app = app
        self._front = front
        self._hands = Hands(app, author=caller.author)
        self._tester = Tester(app)
        self._trying = threading.Lock()
        self._idle: threading.Timer | None = None
        self._rested = False
        # An agent may replace what stood when it came, but not what others have changed since.
        self._hands.saw(head := app.draft.sync(), head.tree)

    def close(self) -> None:
        if self._idle:
            self._idle.cancel()
        self._tester.close()

    def rest(self) -> None:
        """End the hidden copy, unless it is in use. It holds a process, in which the app goes on running."""
        if self._trying.acquire(blocking=False):
            self.close()
            self._tester, self._rested = Tester(self._app), True
            self._trying.release()

    def use(self, tool: Tool, allowed: Capabilities) -> Answer:
        if isinstance(tool, ReadFile):
            seen = self._hands.read(tool)
        elif isinstance(tool, Look | Interact):
            seen = self._try(tool)
        else:
            self._hands.capabilities = allowed
            return self._outcome(changed=self._hands.write(tool).revision is not None)
        return Answer(text=seen.text, picture=seen.picture)

    def revert(self, revision: int | None, allowed: Capabilities) -> Answer:
        before, after = self._app.revert(revision, self._hands.author, allowed)
        self._hands.saw(after, self._app.draft.history.delta(before, after.revision))
        return self._outcome(changed=after.revision != before)

    def _try(self, tool: Look | Interact) -> Seen:
        with self._trying:
            if self._idle:
                self._idle.cancel()
            self._tester.open()
            try:
                seen = self._tester.use(tool)
            finally:
                self._idle = threading.Timer(limits.IDLE_COPY_SECONDS, self.rest)
                self._idle.daemon = True
                self._idle.start()
            rested, self._rested = self._rested, False
        return replace(seen, text=AFRESH * rested + seen.text)

    def _outcome(self, *, changed: bool) -> Answer:
        app = self._app
        head = app.draft.history.head()
        build, swapped = app.build_of(head), None
        if build.ok and changed and self._front.previews(app):
            swapped = app.sightings.wait(head.revision, SWAP_SECONDS)
        # Kept state can be to blame for a failure, so only a cold mount may report one.
        hot = swapped if swapped and swapped.status == "ready" else None
        outcome = hot or (app.check_of(head) if build.ok else not_compiled(head.revision, build))
        data = outcome.model_dump(mode="json", exclude={"text"}) | {
            "changed": changed,
            "hot_swap": hot is not None,
            "console": outcome.console,
        }
        return Answer(data=data, text=report(outcome, head) if outcome.errors else "")
