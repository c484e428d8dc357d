"""Lands on the nearest site by feedback alone.

    python3 land.py periapse bot landing              as fast as it can
    periapse play landing --bot "python3 land.py"     to watch
"""

import math
import sys

from client import Json, Periapse

LOOK: Json = {"op": "step", "bodies": [], "instruments": ["surface", "helm"]}
LEGS = 8.0  # m from the shuttle's centre of mass to its feet


def clamp(value: float, least: float, most: float) -> float:
    return max(least, min(most, value))


def closing_speed(gap: float, braking: float) -> float:
    """The speed from which `braking` stops in `gap`, eased into a straight line near the end."""
    return math.copysign(math.sqrt(2 * braking * abs(gap) + (5 * braking) ** 2) - 5 * braking, gap)


def steer(surface: Json, helm: Json) -> tuple[float, float]:
    """The heading and throttle that bring the craft's velocity to the one that it should have here."""
    to_site: float = min(surface["sites"].values(), key=abs, default=0.0)
    height: float = surface["altitude"] - LEGS
    # It comes down inside a cone over the site, so that it cannot arrive beside it.
    sink = closing_speed(height - min(0.5 * abs(to_site), 1000), 1.0) + 0.7
    up = max(0.5 * (-sink - surface["vertical"]) + surface["gravity"], 0.5 * surface["gravity"])
    right = 0.3 * (closing_speed(to_site, 0.4) - surface["horizontal"])
    limit = clamp(height, 2, 40)
    lean = clamp(math.degrees(math.atan2(right, up)), -limit, limit)
    full_thrust: float = helm["stages"][0]["thrust"] / helm["mass"]
    throttle = up / max(math.cos(math.radians(surface["tilt_deg"])), 0.5) / full_thrust
    return surface["up_deg"] - lean, clamp(throttle, 0, 1) if abs(surface["tilt_deg"]) < 60 else 0


def main() -> None:
    game = Periapse(sys.argv[1:])
    reply = game.ask(LOOK)
    while (surface := reply["instruments"]["surface"]) and not surface["landed"]:
        heading, throttle = steer(surface, reply["instruments"]["helm"])
        is_down = surface["altitude"] < LEGS + 0.5
        orders = [
            {"craft": "Wren", "do": "hold", "attitude": "heading", "heading_deg": heading},
            {"craft": "Wren", "do": "engines", "level": 0 if is_down else throttle},
        ]
        reply = game.ask({**LOOK, "orders": orders, "for": 0.1})
    if not surface:
        sys.exit("the craft is lost")
    miss = abs(min(surface["sites"].values(), key=abs, default=0.0))
    print(f"landed {miss:.1f} m from the site after {reply['time']:.0f} s", file=sys.stderr)


if __name__ == "__main__":
    main()
