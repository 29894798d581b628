"""The published version as one HTML file, or as a static site."""

import base64
import html
import json
import re
from collections.abc import Callable, Mapping
from urllib.parse import quote, unquote

from maquette.bundle import BUNDLED
from maquette.drafts.versions import Bundle
from maquette.host.media import media_type
from maquette.host.placeholder import placeholder

FONTS = {"Inter": "inter.woff2", "JetBrains Mono": "jetbrains-mono.woff2"}
ANY_PLACEHOLDER = "/api/placeholder"
ABSENT = f"{ANY_PLACEHOLDER}/400/300"
"""What the preview draws for a picture that does not load."""
_PLACEHOLDER = re.compile(r"""["'`(](/(?:api/placeholder|[\w/-]*placeholder[\w-]*\.\w+)[^"'`)$\\]*)["'`)]""")
_URL = re.compile(r"""url\(\s*(["']?)(/[^"')]*)\1\s*\)""")
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
{head}
<body><div id="root"></div>
{body}
</body>
</html>
"""


def data_url(name: str, content: bytes) -> str:
    return f"data:{media_type(name)};base64,{base64.b64encode(content).decode()}"


def font_faces(code: str) -> str:
    """Only for the bundled fonts that the app names."""
    return "".join(
        f'@font-face{{font-family:"{family}";font-weight:100 900;'
        f"src:url({data_url(file, (BUNDLED / 'web' / 'fonts' / file).read_bytes())})}}"
        for family, file in FONTS.items()
        if re.search(rf"\b{family.replace(' ', '[ _]')}\b", code)
    )


def placeholders(code: str) -> dict[str, str]:
    """Drawn now, as there is no host later. One whose address is put together gets a plain one."""
    named = {
        *_PLACEHOLDER.findall(code),
        *([ANY_PLACEHOLDER] if re.search(r"/api/placeholder|/placeholder[\w-]*\.", code) else []),
    }
    drawn = {address: placeholder(*address.partition("?")[::2]) for address in sorted(named)}
    return {address: data_url(".svg", svg) for address, svg in drawn.items() if svg}


def with_addresses(css: str, find: Callable[[str], str | None]) -> str:
    def replaced(found: re.Match[str]) -> str:
        path, fragment = found[2].partition("#")[::2]
        address = find(path) or find(unquote(path.partition("?")[0]))
        return f'url("{address}{"#" * bool(fragment)}{fragment}")' if address else found[0]

    return _URL.sub(replaced, css)


def start_script(addresses: Mapping[str, str], *, routes: bool = True) -> str:
    """Stands in for the host. Each file is written once, however many addresses it has."""
    files = list(dict.fromkeys(addresses.values()))
    numbers = {file: number for number, file in enumerate(files)}
    given = {
        "files": files,
        "addresses": {a: numbers[file] for a, file in addresses.items()},
        "routes": routes,
        "absent": data_url(".svg", placeholder(ABSENT, "") or b""),
    }
    code = (BUNDLED / "web/runtime/standalone.js").read_text("utf-8")
    return f"(EXPORTED => {{{code}}})({json.dumps(given)});\n"


def single_file(title: str, bundle: Bundle, blob: Callable[[str], bytes]) -> bytes:
    code = bundle.style + bundle.script
    addresses = {url: data_url(url, blob(digest)) for url, digest in bundle.assets.items()} | placeholders(
        code
    )
    style = with_addresses(bundle.style, addresses.get).replace("</", "<\\/")
    script = re.sub(
        r"<(?=/script|!--)", r"\\x3C", start_script(addresses) + bundle.script, flags=re.IGNORECASE
    )
    head = f"<style>{style}</style><style>{font_faces(code)}</style>"
    return PAGE.format(title=html.escape(title), head=head, body=f"<script>{script}</script>").encode()


def asset_files(bundle: Bundle) -> dict[str, str]:
    """Where each address's file goes. One at the root is only a second name for one under static/."""
    return {
        url: f"static{url}" if bundle.assets.get(f"/static{url}") == digest else url[1:]
        for url, digest in bundle.assets.items()
    }


def site(title: str, bundle: Bundle, blob: Callable[[str], bytes]) -> dict[str, bytes]:
    """Every address in it is relative, so it works in any folder of any host."""
    code, places = bundle.style + bundle.script, asset_files(bundle)
    addresses = {url: quote(path) for url, path in places.items()} | placeholders(code)
    page = PAGE.format(
        title=html.escape(title),
        head='<link rel="stylesheet" href="app.css">',
        body='<script src="app.js"></script>',
    )
    return {
        **{path: blob(bundle.assets[url]) for url, path in places.items()},
        "index.html": page.encode(),
        "app.css": (with_addresses(bundle.style, addresses.get) + font_faces(code)).encode(),
        "app.js": (start_script(addresses) + bundle.script).encode(),
    }
