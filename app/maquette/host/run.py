"""Follows one sandbox from handshake to verdict. It holds no Qt and no clock: time is told to it."""

from collections.abc import Callable
from typing import Literal, Protocol

from pydantic import ValidationError

from maquette import limits
from maquette.host import messages as m
from maquette.host import policy
from maquette.host.data import AppData, Areas
from maquette.host.net.broker import Broker, Manner, Reply
from maquette.host.net.messages import Abort, Fetch
from maquette.host.pointing import FromPicker
from maquette.host.program import Program, load_message
from maquette.host.verdict import Verdict
from maquette.schema import tagged

PING_SECONDS = 1.0
REPLY_SECONDS, LONGEST_REPLY_SECONDS = 0.1, 2.0
"""How long a check watches after an app's last reply, and how much longer than asked it will for one."""
RELOADS = 5
MOST_BLOCKED = 30
MOST_COMPLAINTS = 5

Phase = Literal["idle", "handshake", "rendering", "ready", "inspecting", "failed"]


class Sandbox(Protocol):
    def send(self, message: m.ToFrame) -> None: ...

    def post(self, action: Callable[[], None]) -> None:
        """From any thread, have it called on the run's own."""

    def end_renderer(self) -> None: ...


_from_frame: Callable[[str], m.FromFrame] = tagged(m.FromFrame)


class Run:
    def __init__(
        self,
        sandbox: Sandbox,
        judged: Callable[[Program, Verdict], None],
        asked: Callable[[m.Request], None],
        manner: Manner,
    ) -> None:
        self.program: Program | None = None
        self.data = AppData()
        self.frozen = False
        self.root = ""
        """The path that the frame is served under, in someone else's browser."""
        self._broker = Broker(manner, lambda reply: sandbox.post(lambda: self._replied(reply)))
        self._sandbox = sandbox
        self._is_watched = manner != "rehearses"
        self._judged = judged
        self._asked = asked
        self._writing_to: AppData | None = None
        self._blocked: dict[m.Blocked, None] = {}
        self._complaints: dict[str, None] = {}
        self._dark = False
        self._phase: Phase = "idle"
        self._watch: float | None = None
        self._alive = False
        self._may_inherit_hang = False
        """Whether a silence could be the fault of code that ran before this program."""
        self._in_phase = self._silence = self._since_ping = 0.0
        self._reloads = self._reply_due = 0.0

    @property
    def active(self) -> bool:
        """Whether `elapse` has anything to do."""
        return self._alive or self._phase == "handshake"

    @property
    def overdue(self) -> bool:
        """Whether a heartbeat has gone unanswered."""
        return self._alive and self._silence > PING_SECONDS * 1.5

    def mount(self, program: Program, watch: float | None = None) -> None:
        """Start cold. With `watch`, the verdict comes that many seconds after the first render."""
        self._may_inherit_hang = self._alive or self._may_inherit_hang
        self.program, self._watch, self._alive = program, watch, False
        self._blocked, self._complaints = {}, {}
        self._broker.abort()
        self._enter("handshake")
        self._sandbox.send(
            m.Mount(
                identity=program.identity,
                url=f"{self.root}/" if self.root else policy.FRAME_URL,
                sandbox=policy.FRAME_SANDBOX,
            )
        )

    def swap(self, program: Program) -> None:
        """Keep the running app's state if it is healthy; otherwise start cold."""
        running, build = self.program and self.program.swappable, program.swappable
        same_hosts = self.program and self.program.hosts == program.hosts
        if not (
            same_hosts
            and running
            and build
            and self._phase in ("rendering", "ready")
            and running.frame == build.frame
        ):
            self.mount(program)
            return
        self._may_inherit_hang = self._phase == "rendering" or self.overdue
        self.program = program
        self._enter("rendering")
        self._sandbox.send(load_message(build, running))

    def unmount(self) -> None:
        self._may_inherit_hang = self._alive or self._may_inherit_hang
        self.program, self._alive = None, False
        self._enter("idle")
        self._broker.abort()
        self._sandbox.send(m.Unmount())

    def prepare(self) -> None:
        """End the app, and make the next mount a quick one."""
        self.unmount()
        self._sandbox.send(
            m.Prepare(url=policy.FRAME_URL, sandbox=policy.FRAME_SANDBOX, thoroughly=self._is_watched)
        )

    def close(self) -> None:
        self._write_to(None)
        self._broker.abort()

    def sync_data(self) -> None:
        """Tell the app of what other windows have stored."""
        self.data.look_for_others(self._sandbox.post, self._sandbox.send)

    def block(self, blocked: m.Blocked) -> None:
        if blocked not in self._blocked and len(self._blocked) < MOST_BLOCKED:
            self._blocked[blocked] = None
            self._asked(blocked)

    def replace_data(self, areas: Areas) -> Areas:
        """End the app, so that it cannot write its old state back. Returns the data that was there."""
        self.unmount()
        self._write_to(None)
        return self.data.replace(areas)

    def set_dark(self, dark: bool) -> None:
        self._dark = dark
        self._sandbox.send(m.SetTheme(dark=dark))

    def receive(self, text: str) -> None:
        try:
            message = _from_frame(text)
        except ValidationError:
            return
        # A frame's last writes can arrive after it has gone. They belong to its own app's data.
        if isinstance(message, m.Stored) and self._writing_to:
            self._writing_to.apply(message, self._hear)
        if (program := self.program) is None:
            return
        if self._phase == "handshake":
            if isinstance(message, m.Hello) and message.identity == program.identity:
                self._alive, self._silence, self._may_inherit_hang = True, 0, False
                self._enter("rendering")
                self._sandbox.send(m.SetTheme(dark=self._dark))
                if self.frozen:
                    self._sandbox.send(m.Freeze())
                self._write_to(self.data)
                self._sandbox.send(
                    m.Restore(
                        areas=self.data.areas,
                        quota=limits.STORAGE_CHARACTERS,
                        hosts=[*program.hosts],
                        root=self.root,
                    )
                )
                self._sandbox.send(program.first_message())
            return
        match message:
            case m.Pong():
                self._silence = 0
            case m.Blocked():
                # A frame knows only that a host is not among those that it was given.
                self.block(m.Blocked(kind=message.kind, host=message.host))
            case Fetch():
                self._reply_due = REPLY_SECONDS
                self._broker.begin(program, message)
            case Abort():
                self._broker.abort(message.id)
            case m.Printed(level="error") if len(self._complaints) < MOST_COMPLAINTS:
                self._complaints[message.text] = None
                self._asked(message)
            case m.Printed() | m.Copy() | m.OpenLink() | m.Answered() | m.Blank(build=program.build):
                self._asked(message)
            case _ if isinstance(message, FromPicker):
                self._asked(message)
            case m.Rendered(build=program.build) if self._phase == "rendering":
                self._may_inherit_hang = False
                self._enter("ready")
                if self._watch is None:
                    self._judged(program, Verdict("ready"))
            case m.Inspected(visible=True) if self._phase == "inspecting":
                self._enter("idle")
                heard = (*self._blocked,), (*self._complaints,)
                self._judged(program, Verdict("ready", "", "", message.text, message.css, *heard))
            case m.Inspected() if self._phase == "inspecting":
                self._fail("The app showed something at first, then went blank.")
            case m.Crashed(build=program.build):
                self._fail(message.message, message.stack)
            case m.StylesFailed(build=program.build):
                self._fail(message.message, status="styles-failed")
            case m.Navigated(reloaded=True) if self._reloads < RELOADS:
                self._reloads += 1
                self.mount(program, self._watch)
            case m.Navigated(reloaded=True):
                self._fail("The app keeps reloading itself.")
            case m.Navigated():
                self._alive = False
                self._fail("The app tried to go to another page. An app has one page.")

    def renderer_died(self) -> None:
        self._alive = False
        self._fail("The app's process ended unexpectedly. It may have run out of memory.")

    def stop(self, reason: str = "The app was stopped.") -> None:
        self._give_up(reason, late=False)

    def elapse(self, seconds: float, *, painting: bool = True) -> None:
        """Let time pass. A view that is not painting cannot be blamed for showing nothing."""
        self._reloads = max(0, self._reloads - seconds / 2)
        self._reply_due = REPLY_SECONDS if self._broker.busy else self._reply_due - seconds
        if painting or self._phase != "rendering":
            self._in_phase += seconds
        if self._alive:
            self._silence += seconds
            self._since_ping += seconds
        unanswered = self._in_phase if self._phase == "handshake" else self._silence
        if self.program and self._may_inherit_hang and unanswered > 2 * PING_SECONDS:
            self._alive = self._may_inherit_hang = False
            self._sandbox.end_renderer()
            self.mount(self.program, self._watch)
        elif self._phase == "handshake" and self._in_phase > limits.HANDSHAKE_SECONDS:
            self._give_up("The preview did not answer, so the app was not started.")
        elif self._alive and self._silence > limits.HEARTBEAT_SECONDS:
            self._give_up("The app stopped responding and was closed. Look for a loop that never ends.")
        elif self._phase == "rendering" and self._in_phase > limits.RENDER_SECONDS:
            # A frame that is stuck is reported as stuck, by the heartbeat.
            if self._silence <= 2 * PING_SECONDS:
                self._fail(f"The app ran, but showed nothing in {limits.RENDER_SECONDS:g} s.", late=True)
        elif self._phase == "ready" and self._watch is not None and self._has_watched(self._watch):
            self._enter("inspecting")
            self._sandbox.send(m.Inspect())
        elif self._phase == "inspecting" and self._in_phase > 2 * limits.HEARTBEAT_SECONDS:
            self._give_up("The app's page could not be read.")
        if self._alive and self._since_ping >= PING_SECONDS:
            self._since_ping = 0
            self._sandbox.send(m.Ping())

    def _write_to(self, data: AppData | None) -> None:
        if self._writing_to:
            self._writing_to.hearers.discard(self._hear)
        self._writing_to = data
        if data:
            data.hearers.add(self._hear)

    def _hear(self, change: m.Stored) -> None:
        """Another preview of the app has stored something."""
        if self._alive:
            self._sandbox.post(lambda: self._sandbox.send(change))

    def _has_watched(self, seconds: float) -> bool:
        """What an app does with a reply is part of how it starts."""
        return self._in_phase >= seconds + (LONGEST_REPLY_SECONDS if seconds and self._reply_due > 0 else 0)

    def _replied(self, reply: Reply) -> None:
        if isinstance(reply, m.Blocked):
            # Said again each time, because the request may be waiting for an answer that was since revoked.
            self._blocked.pop(reply, None)
            self.block(reply)
        else:
            self._sandbox.send(reply)

    def _enter(self, phase: Phase) -> None:
        self._phase, self._in_phase = phase, 0

    def _give_up(self, message: str, *, late: bool = True) -> None:
        self._alive = False
        self._sandbox.end_renderer()
        self._fail(message, late=late)

    def _fail(
        self,
        message: str,
        stack: str = "",
        status: Literal["crashed", "styles-failed"] = "crashed",
        *,
        late: bool = False,
    ) -> None:
        if self.program and self._phase not in ("idle", "failed"):
            self._enter("failed")
            self._judged(self.program, Verdict(status, message, stack, blocked=(*self._blocked,), late=late))
