"""Apps that tell when they first render, and that an edit gives new text and a new class."""

import re

# The second moment is just after the next frame has been drawn.
MOMENTS = """(noted = [], now = () => performance.timeOrigin + performance.now()) => {
  noted.push(now());
  requestAnimationFrame(() => { const { port1, port2 } = new MessageChannel(); port1.onmessage = () => noted.push(now()); port2.postMessage(0); });
  return noted;
}"""
HOOKS = f"""const [count, setCount] = useCount(0);
  useOpening(() => {{ globalThis.opened ??= ({MOMENTS})() }}, []);"""
IMPORT = 'import { useState as useCount, useLayoutEffect as useOpening } from "react";\n'


def marks(edit):
    return f"""<button id="count" onClick={{() => setCount(count + 1)}}>{{count}}</button>
      <p id="mark" className="pl-[{edit}px]">{edit}</p>"""


def component(edit):
    rows = "\n".join(f'      <li className="px-2 text-sm text-slate-700">Row {n}</li>' for n in range(247))
    return f"""{IMPORT}export default function Panel() {{
  {HOOKS}
  return (
    <ul className="flex flex-wrap">
      {marks(edit)}
{rows}
    </ul>
  );
}}
"""


def generated(modules):
    parts = [f"Part{n}" for n in range(modules - 2)]
    imports = "".join(f'import {name} from "./parts/{name}";\n' for name in parts)
    shown = "".join(f"<{name} />" for name in parts)
    return {
        "App.tsx": f'import Panel from "./Panel";\n{imports}'
        f"export default function App() {{ return <main><Panel />{shown}</main> }}",
        "Panel.tsx": component(0),
        **{
            f"parts/{n}.tsx": f'export default function {n}() {{ return <b className="p-1">{n} </b> }}'
            for n in parts
        },
    }


def marked(source, edit):
    """A real app's one file, with a root around its own."""
    if named := re.search(r"export default (?=function (\w+))", source):
        body, name = source.replace(named[0], "", 1), named[1]
    else:
        body, name = source.replace("export default ", "const Original = ", 1), "Original"
    return f"{IMPORT}{body}\nexport default function Marked() {{\n  {HOOKS}\n  return <>{marks(edit)}<{name} /></>;\n}}\n"
