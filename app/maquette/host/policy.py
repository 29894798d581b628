"""What a page may load and do. docs/sandbox.md says which guard stops what."""

SCHEME = "maquette"
HOST_URL = f"{SCHEME}://host/runtime/host.html"
FRAME_URL = f"{SCHEME}://app/"
EDITOR_URL = f"{SCHEME}://editor/editor/editor.html"

# Without `allow-same-origin` the frame's origin is opaque, and equal to no other.
FRAME_SANDBOX = "allow-scripts allow-forms allow-modals allow-downloads allow-pointer-lock"

_OWN = f"{SCHEME}://app data: blob:"
_CLOSED = "default-src 'none'; form-action 'none'; base-uri 'none'"
CONTENT_POLICIES = {
    "app": (
        f"{_CLOSED}; script-src {_OWN} 'unsafe-eval' 'unsafe-inline'; style-src {_OWN} 'unsafe-inline';"
        f" img-src {_OWN}; media-src {_OWN}; font-src {_OWN}; connect-src {_OWN}; worker-src blob:"
    ),
    "host": f"{_CLOSED}; script-src 'self'; style-src 'unsafe-inline'; frame-src {SCHEME}://app",
    "editor": (
        f"{_CLOSED}; script-src 'self'; style-src 'self' 'unsafe-inline'; font-src 'self' data:;"
        " img-src data:; connect-src 'self'; worker-src 'self' blob:"
    ),
}
