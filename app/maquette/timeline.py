"""The history as a designer reads it: a page at a time, with bursts of typing as one entry."""

import io
from contextlib import closing
from dataclasses import dataclass
from datetime import timedelta

lazy from PIL import Image

from maquette.app import App
from maquette.drafts.history import DESIGNER, OUTSIDE, Revision
from maquette.home import write_atomically
from maquette.host.pointing import Scroll
from maquette.host.verdict import Staging

PAGE = 500
PAUSE = timedelta(minutes=2)
THUMBNAIL = (192, 120)


@dataclass(frozen=True)
class Moment:
    revisions: list[Revision]
    """Newest first."""
    version: int | None

    @property
    def last(self) -> Revision:
        return self.revisions[0]


def moments(app: App, before: int | None = None) -> list[Moment]:
    versions = {version.revision: version.number for version in reversed(app.draft.versions.all())}
    found: list[Moment] = []
    for revision in app.draft.history.revisions(before, PAGE):
        later = found[-1].revisions[-1] if found else None
        stands_out = revision.name or revision.id in versions
        if later and not stands_out and _same_burst(revision, later):
            found[-1].revisions.append(revision)
        else:
            found.append(Moment([revision], versions.get(revision.id)))
    return found


def thumbnail(app: App, revision: int) -> bytes:
    """Empty for a revision that does not run. It is drawn when it is first asked for."""
    file = app.draft.thumbnails / f"{revision}.webp"
    if not file.exists():
        snapshot, output = app.draft.history.at(revision), io.BytesIO()
        if (build := app.build_of(snapshot)).ok:
            with closing(app.browser.visit()) as visit:
                if visit.mount(app.program(snapshot, build), staging=Staging(frozen=True)).status == "ready":
                    visit.ask(Scroll(to=0))
                    Image.open(io.BytesIO(visit.png())).resize(THUMBNAIL, Image.Resampling.LANCZOS).save(
                        output, "WEBP"
                    )
        file.parent.mkdir(exist_ok=True)
        write_atomically(file, output.getvalue())
    return file.read_bytes()


def _same_burst(earlier: Revision, later: Revision) -> bool:
    alike = (earlier.author, earlier.description, earlier.files) == (
        later.author,
        later.description,
        later.files,
    )
    return alike and earlier.author in (DESIGNER, OUTSIDE) and later.created - earlier.created < PAUSE
