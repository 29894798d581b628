"""Single requests outside any chat: the connection test, and an app's own question."""

import time

from maquette import limits
from maquette.agent import contract
from maquette.agent.providers import OUTSIDE, Endpoint, NeedsModel
from maquette.errors import MaquetteError
lazy from maquette.agent.adapter import converse
lazy from maquette.agent.outside import exchange


async def try_out(endpoint: Endpoint) -> str:
    """What was found, in a sentence. Raises as a turn would."""
    began = time.monotonic()
    if endpoint.provider in OUTSIDE:
        prompt = "This is a connection test. Change nothing."
        request = contract.Request(prompt=prompt, sources={}, fields={}, selection=None, capabilities=[])
        contract.read(await exchange(endpoint, request))
        return f"It answered in {time.monotonic() - began:.1f} s, and follows the action contract."
    async with converse(endpoint) as conversation:
        await conversation.ask_once("Say OK.", 16)
        room = f" Its context is {conversation.can.window:,} tokens." if conversation.can.window else ""
        old = " Its provider is retiring it." * bool(conversation.model.profile.get("deprecation"))
    return f"{conversation.endpoint.model} answered in {time.monotonic() - began:.1f} s.{room}{old}"


async def complete(endpoint: Endpoint, prompt: str) -> str:
    if endpoint.provider in OUTSIDE:
        raise NeedsModel("The chosen backend speaks only the action contract, so it cannot answer an app.")
    async with converse(endpoint) as conversation:
        response = await conversation.ask_once(prompt, limits.COMPLETION_TOKENS)
    if response.cut_off:
        raise MaquetteError(response.cut_off)
    return "".join(part for part in response.parts if isinstance(part, str))
