"""`maquette ask`."""

from argparse import Namespace
from concurrent.futures import wait

from maquette.agent.ask import Ask
from maquette.agent.attachments import from_file
from maquette.agent.items import Edit, Item, Receipt, Sources
from maquette_ui.cli.headless import Headless
from maquette_ui.cli.output import diagnostic_line, show


def ask(host: Headless, arguments: Namespace) -> int:
    chat = host.studio.chat(host.studio.named(arguments.app).id)
    choice = host.studio.choice(arguments.model, arguments.base_url)
    message = Ask(arguments.prompt, [*map(from_file, arguments.attach)], capabilities=arguments.capabilities)
    if arguments.fresh:
        chat.start_fresh()
    turn = chat.send(message, choice)
    while not wait([turn], 0.1).done:
        if host.interrupted.is_set():
            chat.stop()
    result = turn.result()
    data = {"status": result.outcome and result.outcome.status, **dict(result)}
    show(arguments.json, data, map(_item_line, result.items[1:]))
    return int(result.ending in ("stopped", "failed"))


def _item_line(item: Item) -> str:
    if isinstance(item, Receipt):
        return f"[{'; '.join(filter(None, [item.extent, item.spending]))}]"
    if isinstance(item, Sources):
        return "\n".join(f"Source: {link.title} {link.url}" for link in item.links)
    if not isinstance(item, Edit):
        return getattr(item, "text", "")
    return f"[{item.path}: {item.state}]" + (f" {diagnostic_line(item.problem)}" if item.problem else "")
