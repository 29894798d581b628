"""The coding models that Maquette offers to download. All are under the Apache 2.0 licence."""

import os
from dataclasses import dataclass

GB = 1_000_000_000


@dataclass(frozen=True)
class Offer:
    name: str
    repository: str
    file: str
    size: float
    """Bytes, roughly."""
    memory: float
    """The least machine memory that leaves room for the window."""

    @property
    def url(self) -> str:
        hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
        return f"{hub}/{self.repository}/resolve/main/{self.file}"


OFFERS = [
    Offer(
        "Qwen2.5 Coder 1.5B",
        "Qwen/Qwen2.5-Coder-1.5B-Instruct-GGUF",
        "qwen2.5-coder-1.5b-instruct-q4_k_m.gguf",
        size=1.1 * GB,
        memory=0,
    ),
    Offer(
        "Qwen2.5 Coder 7B",
        "Qwen/Qwen2.5-Coder-7B-Instruct-GGUF",
        "qwen2.5-coder-7b-instruct-q4_k_m.gguf",
        size=4.7 * GB,
        memory=12 * GB,
    ),
    Offer(
        "Qwen3 Coder 30B",
        "unsloth/Qwen3-Coder-30B-A3B-Instruct-GGUF",
        "Qwen3-Coder-30B-A3B-Instruct-Q4_K_M.gguf",
        size=18.6 * GB,
        memory=32 * GB,
    ),
]


def suited_to(memory: float) -> Offer:
    return [offer for offer in OFFERS if offer.memory <= memory][-1]
