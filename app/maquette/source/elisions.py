"""Spots a comment that stands in for code which a model left out."""

import re

from maquette.errors import Refused

_COMMENT = re.compile(
    r"""(?<![:\w"'`*/])//(.*)$ | /\*+([^*]{0,200})\*/ | <!--(.{0,200}?)-->
      | ^[ \t]*((?:\.\.\.|…)\ .*|\[[a-z]+\ [a-z ]+\])$""",
    re.MULTILINE | re.IGNORECASE | re.VERBOSE,
)
_DOTS = r"(?:\.\.\.|…)"
_CODE = (
    r"(?:code|file|components?|functions?|methods?|handlers?|hooks?|imports?|exports?|logic|implementation"
    r"|styles?|css|jsx|markup|content|sections?|app|class|render|ui|state|fields|props)"
)
_EARLIER = r"(?:rest|remainder|remaining|existing|previous|original|other|same|unchanged)"
_ELISION = re.compile(
    rf"""^{_DOTS}\W*(?:\w+\W+){{0,3}}{_EARLIER}\b
      | ^\W*{_EARLIER}\b(?:\W+\w+){{0,5}}\W*{_DOTS}\W*$
      | ^\W*(?:the\ )?(?:rest|remainder)\ of\ (?:the\ |your\ |my\ )?(?:\w+\ )?{_CODE}
            (?:\ (?:goes\ )?here)?\W*$
      | ^\W*(?:keep\ |your\ |all\ |the\ )*(?:existing|previous|unchanged|original)
            \ (?:code|content|implementation)(?:\W*$|\ \(|\ (?:goes\ )?here)
      | \b(?:{_EARLIER}|{_CODE}|everything\ else)\b(?:\W+\w+){{0,5}}\W+
            (?:(?:stays?|remains?|is|are)\ (?:the\ same|unchanged|as\ before)|unchanged|as\ before)\W*$
      | ^\W*(?:same\ as\ before|unchanged|no\ changes(?:\ here|\ below|\ above)?)\W*$
      | \b(?:omitted|removed|truncated|skipped)\ for\ brevity""",
    re.IGNORECASE | re.VERBOSE,
)


def check_whole(path: str, before: str, after: str) -> None:
    """Only comments that `before` does not have are judged."""
    for comment in _COMMENT.finditer(after):
        words = (comment[comment.lastindex or 1] or "").strip()[:300]
        only_dots = re.fullmatch(_DOTS, words) and len(after) < len(before)
        if (only_dots or _ELISION.search(words)) and after.count(comment[0]) > before.count(comment[0]):
            raise Refused(
                f"“{comment[0].strip()[:120]}” stands in for code that was left out, so {path} was not"
                " changed. Write all of the code, with no placeholder."
            )
