"""Finds when to burn for the Moon, by trying it and going back.

    python3 search.py periapse bot orbit              as fast as it can
    periapse play orbit --bot "python3 search.py"     to watch the best of them
"""

import math
import sys

from client import Json, Periapse

ORBIT_S = 5550  # once round the Earth
WANTED_M = 2.5e6  # from the Moon's centre, at the closest


def order(do: str, **keys: object) -> Json:
    return {"craft": "Wren", "do": do, **keys}


def fly(game: Periapse, start: int, wait: float, show: bool) -> float:
    """Waits, burns and coasts to the Moon's sphere. Returns by how far the pass misses the one wanted."""

    def ask(request: Json) -> Json:
        return game.ask({"op": "step", "bodies": ["Wren", "Moon"], "show": show, **request})

    ask({"op": "restore", "snapshot": start})
    ask({"orders": [order("hold", attitude="prograde")], "for": wait})
    ask({"orders": [order("engines", level=1)], "until": {"apoapsis": ["400000 km", "1e9 km"]}})
    reply = ask({"orders": [order("stop_spin")], "for": "5 d", "until": {"around": "Moon"}})
    moon, ship = reply["bodies"]
    if not reply["met"]:
        return math.dist(moon["position"], ship["position"]) + 1e8
    return float(abs(ship["orbit"]["periapsis"] - WANTED_M))


def main() -> None:
    game = Periapse(sys.argv[1:])
    start: int = game.ask({"op": "snapshot"})["snapshot"]
    best, spacing = ORBIT_S / 2, ORBIT_S / 16
    for _ in range(4):
        waits = [max(0.0, best + spacing * step) for step in range(-8, 9)]
        best = min(waits, key=lambda wait: fly(game, start, wait, show=False))
        spacing /= 8
    miss = fly(game, start, best, show=True)
    print(f"a burn after {best:.1f} s passes within {miss / 1e3:.0f} km of the height wanted", file=sys.stderr)


if __name__ == "__main__":
    main()
