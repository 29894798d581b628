"""The design checks, each at the width where it matters."""

from pydantic import ValidationError

from maquette import limits
from maquette.host.pointing import Audit, Audited, Finding, Rule
from maquette.host.visit import HEIGHT, PHONE, WIDTH, Visit

PASSES: dict[tuple[int, int], list[Rule]] = {
    (WIDTH, HEIGHT): ["contrast", "missing-label", "broken-image"],
    PHONE: ["overflow", "tap-size", "missing-label", "broken-image"],
}


def audit(visit: Visit) -> tuple[Finding, ...] | None:
    """None when they could not be run. An element that is drawn many times is reported once."""
    found: dict[tuple[object, ...], Finding] = {}
    for size, rules in PASSES.items():
        visit.resize(*size)
        try:
            findings = Audited.model_validate_json(visit.ask(Audit(rules=rules, width=size[0])).text).findings
        except ValidationError:
            return None
        for each in findings:
            found.setdefault((each.rule, each.file, each.line, each.column or each.message), each)
    return tuple(
        sorted(found.values(), key=lambda each: (each.file or "", each.line or 0))[: limits.FINDINGS]
    )
