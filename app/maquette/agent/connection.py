"""The connection test: the smallest real request that a choice of model can be sent."""

import time

from maquette.agent import contract
from maquette.agent.providers import OUTSIDE, Endpoint


async def try_out(endpoint: Endpoint) -> str:
    """What was found, in a sentence. Raises as a turn would."""
    began = time.monotonic()
    if endpoint.provider in OUTSIDE:
        from maquette.agent.outside import exchange

        prompt = "This is a connection test. Change nothing."
        request = contract.Request(prompt=prompt, sources={}, fields={}, selection=None, capabilities=[])
        contract.read(await exchange(endpoint, request))
        return f"It answered in {time.monotonic() - began:.1f} s, and follows the action contract."
    from maquette.agent.adapter import converse

    async with converse(endpoint) as conversation:
        await conversation.greet()
        room = f" Its context is {conversation.can.window:,} tokens." if conversation.can.window else ""
    return f"{conversation.endpoint.model} answered in {time.monotonic() - began:.1f} s.{room}"
