"""All that a bot needs to talk to Periapse. Copy it beside your own."""

import json
import subprocess
import sys
from typing import Any

Json = dict[str, Any]


class Periapse:
    """A flight. With a command it starts the game itself; with none, `periapse play --bot` has started us."""

    def __init__(self, command: list[str]) -> None:
        self.replies, self.requests = sys.stdin.buffer, sys.stdout.buffer
        if command:
            self.game = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            assert self.game.stdin and self.game.stdout
            self.replies, self.requests = self.game.stdout, self.game.stdin  # type: ignore[assignment]
        self.read()

    def ask(self, request: Json) -> Json:
        self.requests.write(json.dumps(request).encode() + b"\n")
        self.requests.flush()
        return self.read()

    def read(self) -> Json:
        reply: Json = json.loads(self.replies.readline() or sys.exit("the game has ended"))
        if "error" in reply:
            raise ValueError(reply["error"])
        return reply
