"""Thirty tasks, each with steps to take in the rendered app and the text that must then show."""

from dataclasses import dataclass

from maquette.host.messages import Step


@dataclass(frozen=True)
class Task:
    kind: str
    prompt: str
    steps: list
    shows: str
    """A pattern for the page's text."""
    start: str | None = None


def click(name):
    return Step(action="click", name=name)


def type_in(text, index=0):
    return Step(action="type", text=text, index=index)


def app(state, markup):
    return f'import {{ useState }} from "react";\n\nexport default function App() {{\n  {state}\n  return (\n    <main className="p-8">\n      {markup}\n    </main>\n  );\n}}\n'


COUNTER = app(
    "const [count, setCount] = useState(0);",
    "<h1>Count {count}</h1>\n      <button onClick={() => setCount(count + 1)}>Add</button>",
)
GREETER = app(
    'const [name, setName] = useState("");',
    '<input aria-label="Name" value={name} onChange={(e) => setName(e.target.value)} />\n      <p>Hello {name}</p>',
)
FRUIT = app(
    'const [items, setItems] = useState(["Pear", "Apple", "Fig"]);',
    "<h1>Fruit</h1>\n      <ul>{items.map((item) => <li key={item}>{item}</li>)}</ul>",
)
FIX = "Fix this error."
ADD, ADA = [click("Add")], [type_in("Ada")]

_CREATE = [
    ('A counter that shows "Count 0", with an "Add" button that adds one', ADD * 2, r"Count:?\s*2"),
    (
        'A text box and an "Add" button that adds its text to a list below',
        [type_in("Buy milk"), *ADD],
        "Buy milk",
    ),
    ("A text box, and below it the number of characters typed", [type_in("abcdefg")], r"\b7\b"),
    (
        "One input for degrees Celsius, with the Fahrenheit value shown as text as I type",
        [type_in("100")],
        "212",
    ),
    (
        'A "Toggle" button that switches a label between "Off" and "On". It starts Off',
        [click("Toggle")],
        r"\bOn\b",
    ),
    ('A "Show answer" button that reveals the hidden word "Paris"', [click("Show answer")], "Paris"),
    (
        "Two number inputs, with their sum shown as text as I type",
        [type_in("12"), type_in("30", 1)],
        r"\b42\b",
    ),
    ("A pricing page with three plans: Free, Pro and Team", [], "Free.*Pro.*Team"),
    ('A profile card with a "Follow" button that then reads "Following"', [click("Follow")], "Following"),
    ("One input for a bill, with the 15% tip shown as text as I type", [type_in("200")], r"\b30(\.00)?\b"),
]
_CHANGE = [
    ('Change the heading to "Score" followed by the number', ADD, r"Score:?\s*1", COUNTER),
    ("Make the button add five each time", [click("Add")] * 2, r"\b10\b", COUNTER),
    ('Add a "Reset" button that sets the count to zero', [*ADD, click("Reset")], r"Count:?\s*0", COUNTER),
    ("Start the count at 100", ADD, "101", COUNTER),
    ('Say "Welcome" instead of "Hello"', ADA, r"Welcome,?\s*Ada", GREETER),
    ("Show the name in capital letters", ADA, "ADA", GREETER),
    ('Add a "Clear" button that empties the box', [*ADA, click("Clear")], r"\A(?!.*Ada).*Hello", GREETER),
    ("Add Mango to the end of the list", [], "Pear.*Apple.*Fig.*Mango", FRUIT),
    ("Sort the list alphabetically", [], "Apple.*Fig.*Pear", FRUIT),
    ("Show the number of items under the heading", [], r"\b3\b.*Pear", FRUIT),
]
_REPAIR = [
    (FIX, ADD, r"Count:?\s*1", COUNTER.replace("</h1>", "")),
    (FIX, ADD, r"Count:?\s*1", COUNTER.replace("useState(0);", "useState(0;")),
    (FIX, ADD, r"Count:?\s*1", COUNTER.replace("{count}<", "{cuont}<")),
    (FIX, ADD, r"Count:?\s*1", COUNTER.replace("{() => setCount(count + 1)}", "{setCount(count + 1)}")),
    (FIX, ADA, r"Hello,?\s*Ada", GREETER.replace('"react"', '"raect"')),
    (
        FIX,
        ADA,
        r"Hello,?\s*Ada",
        GREETER.replace('useState("")', "useState(null)").replace(" {name}<", " {name.trim()}<"),
    ),
    (FIX, [], "Pear.*Apple.*Fig", FRUIT.replace("items.map", "items.mapp")),
    (FIX, [], "Pear.*Apple.*Fig", FRUIT.replace(">{item}<", ">{{ item }}<")),
    ("The Add button subtracts. Fix it", ADD, r"Count:?\s*1", COUNTER.replace("+ 1", "- 1")),
    (
        "Typing does nothing. Fix it",
        ADA,
        r"Hello,?\s*Ada",
        GREETER.replace("setName(e.target.value)", "setName(name)"),
    ),
]
TASKS = [
    Task(kind, *row)
    for kind, rows in {"create": _CREATE, "change": _CHANGE, "repair": _REPAIR}.items()
    for row in rows
]
