"""What a bot in Python gets done in a second, beside Gymnasium's LunarLander: `cargo xtask bench --bots`."""

import math
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parent.parent / "crates/bot/examples"))
from client import Json, Periapse  # noqa: E402

try:
    import gymnasium
except ImportError:
    sys.exit('it needs `pip install "gymnasium[box2d]"`')

ROUNDS = 9
STEPS = 2000
TWO_TICKS = 2 / 120
HELD_STEPS = 7  # for which an action lasts, in both
WHOLE: Json = {"bodies": ["Wren"]}
MOTION: Json = {**WHOLE, "keys": ["position", "velocity", "heading_deg", "spin_deg_s"]}  # what LunarLander observes


def seconds_each(work: Callable[[int], object], count: int) -> float:
    start = time.perf_counter()
    for index in range(count):
        work(index)
    return (time.perf_counter() - start) / count


def main(program: str) -> None:
    game, peer = Periapse([program, "bot", "landing"]), gymnasium.make("LunarLander-v3")
    peer.reset(seed=0)
    snapshot: int = game.ask({"op": "snapshot"})["snapshot"]

    resetting = 0.0

    def peer_step(index: int) -> None:
        # Its resets are part of any real use, but are left out of its time below.
        nonlocal resetting
        _, _, has_ended, is_cut_off, _ = peer.step(index // HELD_STEPS % 4)
        if has_ended or is_cut_off:
            resetting += seconds_each(lambda _: peer.reset(), 1)

    def step(index: int, every: int, look: Json) -> None:
        """The throttle stays set, so an order is needed only when it changes."""
        request = {"op": "step", "for": TWO_TICKS, **look}
        if index % every == 0:
            request["orders"] = [{"craft": "Wren", "do": "engines", "level": index // every % 4 / 16}]
        game.ask(request)

    def restore(look: Json) -> None:
        game.ask({"op": "restore", "snapshot": snapshot, **look})

    work: dict[str, Callable[[int], object]] = {
        "a step, with the motion": lambda index: step(index, HELD_STEPS, MOTION),
        "  and an order in each": lambda index: step(index, 1, MOTION),
        "a step, with the whole body": lambda index: step(index, HELD_STEPS, WHOLE),
        "  and an order in each ": lambda index: step(index, 1, WHOLE),
        "a snapshot": lambda _: game.ask({"op": "snapshot"}),
        "a restore, with the motion": lambda _: restore(MOTION),
    }
    # The machine's speed drifts, so the two take turns, and each round gives its own ratios.
    rounds: list[dict[str, float]] = []
    for _ in range(ROUNDS):
        resetting = 0.0
        theirs = seconds_each(peer_step, STEPS) - resetting / STEPS
        rounds.append({"LunarLander's step": theirs})
        for name, one in work.items():
            restore(MOTION)
            rounds[-1][name] = seconds_each(one, STEPS)
    for name in rounds[0]:
        ratios = sorted(times["LunarLander's step"] / times[name] for times in rounds)
        each = statistics.median(times[name] for times in rounds)
        print(f"{name:36}{each * 1e6:8.1f} µs{statistics.median(ratios):8.2f}×  ({ratios[0]:.2f} to {ratios[-1]:.2f})")

    coasting = Periapse([program, "bot", "orbit"])
    month = seconds_each(lambda _: coasting.ask({"op": "step", "for": "30 d"}), 1)
    print(f"{'a month in low orbit, in one request':36}{month * 1e3:8.1f} ms")


if __name__ == "__main__":
    main(sys.argv[1])
