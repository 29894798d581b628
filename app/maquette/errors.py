"""Errors whose text is written for designers."""


class MaquetteError(Exception):
    """Says what happened and whether the work is safe."""

    code = "failed"


class NotFound(MaquetteError):
    code = "not-found"


class Refused(MaquetteError):
    """Turned down before anything was touched."""

    code = "refused"


class Damaged(MaquetteError):
    """Something that `Studio.repair` can mend."""

    code = "damaged"


class Stale(Refused):
    """Based on a revision that the draft has moved past."""

    code = "stale"


def explain(error: BaseException) -> str:
    """The sentence to show for any failure."""
    if isinstance(error, MaquetteError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}: {error.filename}" if error.filename else error.strerror
    return f"Something went wrong inside Maquette ({type(error).__name__}: {error})."
