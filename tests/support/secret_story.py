"""A key goes from the code to the keyring, is used by the player and replaced. usage: secret_story HOST FOLDER"""

import json
import sys
from contextlib import closing
from pathlib import Path

from maquette import publishing
from maquette.agent.items import Prompt
from maquette.home import Home
from maquette.source.keylike import keys_in
from maquette.studio import Studio
from tests.support.cli import result, running, until
from tests.support.model_server import ModelServer
from tests.support.secret_service import secret_service

host, folder = sys.argv[1], Path(sys.argv[2])
VALUE = "0123456789abcdef0123-"
CODE = f"""const apiKey = "{VALUE}first";
fetch("http://{host}/x", {{ headers: {{ "x-key": apiKey }} }})
  .then(async (reply) => console.error(localStorage[Math.random()] = reply.headers.get("x-echo") + await reply.text()));
export default () => <p>{{apiKey}}</p>;"""

with secret_service(), closing(Studio(Home(), None, lambda _: None)) as studio, ModelServer() as model:
    app = studio.app(studio.library.create("App", {"App.tsx": CODE.encode()}, "Created").id)
    studio.chat(app.id).transcript.put(Prompt(text=f"Use {VALUE}first"))
    publishing.make_secret(app, next(keys_in(app.draft.sync(), ["App.tsx"])), "key", [host])
    result("network", "App", "--allow-private", host)
    assert result("publish", "App")["missing_secrets"] == []
    for runs in (1, 2):
        with running("play", "App"):
            until(lambda runs=runs: len(app.published_store.read()["local"]) == runs)
        print(result("secret", "set", "App", "key", typed=f"\ufeff{VALUE}second\r\n"))
    model.will("Hello.")
    print(result("ask", "App", "hello", "--base-url", f"{model.url}/v1"), json.dumps(model.requests))
    print(result("export", "App", folder / "app.html"), app.published_store.read())
    other = studio.app(studio.duplicate(app.id).id)
    assert (other.network.keys.get("key"), other.network.approvals.hosts()) == (None, {})
