"""The real command line with some of the sandbox's guards off. usage: unguarded GUARD,GUARD ARGS"""

import sys

from maquette.host import policy, visit
from maquette_ui.cli.main import run
from maquette_ui.web import chromium, site, surface

visit.CHECKS_AT_ONCE = 1  # each app follows the last in the same profile
off = sys.argv[1].split(",")
if "flags" in off:
    chromium.NO_NETWORK.clear()
if "policy" in off:
    policy.CONTENT_POLICIES.update(dict.fromkeys(policy.CONTENT_POLICIES, ""))
if "interceptor" in off:
    site.Gatekeeper.interceptRequest = lambda *_: None
    surface.LockedPage.acceptNavigationRequest = lambda *_: True
if "origin" in off:
    policy.FRAME_SANDBOX += " allow-same-origin"
    chromium.QUIET.append("--disable-web-security")
if "files" in off:
    chromium.SCHEME_FLAGS |= chromium.Flag.LocalAccessAllowed
sys.exit(run(sys.argv[2:]))
