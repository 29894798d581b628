"""What a page may load and do. docs/sandbox.md says which guard stops what."""

SCHEME = "maquette"
HOST_URL = f"{SCHEME}://host/runtime/host.html"
FRAME_URL = f"{SCHEME}://app/"
EDITOR_URL = f"{SCHEME}://editor/editor/editor.html"

# Without `allow-same-origin` the frame's origin is opaque, and equal to no other.
FRAME_SANDBOX = "allow-scripts allow-forms allow-modals allow-downloads allow-pointer-lock"

_CLOSED = "default-src 'none'; form-action 'none'; base-uri 'none'"
INERT = f"{_CLOSED}; sandbox"
SERVED_PAGE = (
    f"{_CLOSED}; script-src 'self'; style-src 'unsafe-inline'; img-src data:; connect-src 'self';"
    " frame-src 'self'; frame-ancestors 'none'"
)


def _for_app(source: str) -> str:
    own = f"{source} data: blob:"
    return (
        f"{_CLOSED}; script-src {own} 'unsafe-eval' 'unsafe-inline'; style-src {own} 'unsafe-inline';"
        f" img-src {own}; media-src {own}; font-src {own}; connect-src {own}; worker-src blob:"
    )


def served_frame(root: str) -> str:
    """Sandboxed by its header too, so that it stays opaque when it is opened by itself."""
    return f"{_for_app(root)}; sandbox {FRAME_SANDBOX}; frame-ancestors 'self'"


CONTENT_POLICIES = {
    "app": _for_app(f"{SCHEME}://app"),
    "host": f"{_CLOSED}; script-src 'self'; style-src 'unsafe-inline'; frame-src {SCHEME}://app",
    "editor": (
        f"{_CLOSED}; script-src 'self'; style-src 'self' 'unsafe-inline'; font-src 'self' data:;"
        " img-src data:; connect-src 'self'; worker-src 'self' blob:"
    ),
}
