"""The child process: llama.cpp's server on a loopback port, for as long as its parent lives."""

import json
import os
import sys
from typing import NoReturn

import psutil
import xllamacpp

CONTEXT_TOKENS = 16_384


def main() -> NoReturn:
    request = json.loads(sys.stdin.readline())
    # The window and the preview come first when cores are scarce.
    psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 5))
    params = xllamacpp.CommonParams()
    params.model.path = request["file"]
    params.api_keys = [request["key"]]
    params.hostnames = ["127.0.0.1"]
    params.n_ctx = CONTEXT_TOKENS
    params.cache_ram_mib = 0
    params.ui = params.endpoint_slots = False
    server = xllamacpp.Server(params)
    print(f"\n{server.listening_address}", flush=True)
    sys.stdin.read()
    os._exit(0)
