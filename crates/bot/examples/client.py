"""All that a bot needs to talk to Periapse. Copy it beside your own."""

import json
import subprocess
import sys
from typing import Any

Json = dict[str, Any]

# As `json.dumps` and `json.loads`, less some checks that slow a small step down.
encode = json.JSONEncoder(check_circular=False).encode
decode = json.JSONDecoder().raw_decode


class Periapse:
    """A flight. With a command it starts the game itself; with none, `periapse play --bot` has started us."""

    def __init__(self, command: list[str]) -> None:
        self.replies, self.requests = sys.stdin.buffer, sys.stdout.buffer
        if command:
            self.game = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            assert self.game.stdin and self.game.stdout
            self.replies, self.requests = self.game.stdout, self.game.stdin
        self.read()

    def ask(self, request: Json) -> Json:
        self.requests.write(encode(request).encode() + b"\n")
        self.requests.flush()
        return self.read()

    def read(self) -> Json:
        reply: Json = decode(self.replies.readline().decode() or sys.exit("the game has ended"))[0]
        if "error" in reply:
            raise ValueError(reply["error"])
        return reply
