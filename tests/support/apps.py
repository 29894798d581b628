"""Small apps that many tests share."""

COUNTER = """import { useState } from "react";

export const title = "Counter";

export default function App() {
  const [count, setCount] = useState(0);
  return (
    <main className="flex min-h-screen flex-col items-center justify-center gap-6 bg-slate-50">
      <h1 className="text-6xl font-semibold text-red-500">Count {count}</h1>
      <div className="flex gap-3">
        <button id="add" className="rounded-lg bg-indigo-600 px-4 py-2 text-white" onClick={() => setCount(count + 1)}>
          Add one
        </button>
        <button id="reset" className="rounded-lg border px-4 py-2" onClick={() => setCount(0)}>
          Reset
        </button>
      </div>
    </main>
  );
}
"""
BROKEN = "export default function App() {\n  const a = ;\n  return <p>{a}</p>;\n}\n"
THROWS = "export default function App() {\n  const user = null;\n  return <p>{user.name}</p>;\n}\n"


def showing(text):
    return f"export default function App() {{\n  return <p>{text}</p>;\n}}\n"


def with_effect(code, imports=""):
    return (
        f'import {{ useEffect }} from "react";{imports}\n'
        "export default function App() {\n"
        f"  useEffect(() => {{ {code} }}, []);\n"
        "  return <p>Mounted</p>;\n"
        "}\n"
    )


def build(app, files):
    write_files(app.draft.folder.root, files)
    return app.build()[1]


def write_files(root, files):
    for path, content in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(content.encode() if isinstance(content, str) else content)
    return root


VITE = {
    "src/main.tsx": 'import { createRoot } from "react-dom/client"; import "./index.css"; import App from "./App.tsx";\n'
    'createRoot(document.getElementById("root")!).render(<App by="main" />);',
    "src/App.tsx": 'import Part from "@/parts/Né"; import logo from "/logo.svg";\n'
    "export default ({ by }) => <main><img src={logo} /><Part /> by {by}</main>;",
    "src/parts/Né.tsx": "export default () => <b>Mounted</b>;",
    "src/index.css": '@import "tailwindcss";',
    "public/logo.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><path d="M0 0h9v9z"/></svg>',
    "index.html": "",
    "package.json": "{}",
    ".env": "TOKEN=private",
    ".gitignore": "",
    "node_modules/a/index.js": "",
}
