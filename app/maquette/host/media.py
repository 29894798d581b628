"""The media type of a file that a page is given."""

import posixpath

# Fixed here, because a system's own table can be wrong.
TYPES = {
    **{f".{name}": f"image/{name}" for name in ("png", "jpeg", "gif", "webp", "avif", "bmp")},
    **{f".{name}": f"font/{name}" for name in ("ttf", "otf", "woff", "woff2")},
    **{f".{name}": f"audio/{name}" for name in ("wav", "ogg", "flac")},
    **{f".{name}": f"video/{name}" for name in ("mp4", "webm")},
    **{f".{name}": f"text/{name}" for name in ("html", "css", "csv")},
    **{f".{name}": f"application/{name}" for name in ("json", "wasm", "pdf")},
    ".js": "text/javascript",
    ".jpg": "image/jpeg",
    ".svg": "image/svg+xml",
    ".ico": "image/x-icon",
    ".mp3": "audio/mpeg",
}


def media_type(path: str) -> str:
    return TYPES.get(posixpath.splitext("a" + path)[1].lower(), "text/plain")
