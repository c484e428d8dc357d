"""Times heyoka on one orbit round a fixed point mass, and solves the same orbit by Kepler's equation in 40 digits.

Arguments: gm, the periapsis, the speed there, and two times: when to compare, and when to end.
Output: the least seconds taken to the end, then heyoka's x and y when they are compared, and Kepler's.
"""

import sys
import time

import heyoka
import mpmath

TOLERANCE = 1e-15
RUNS = 7


def kepler(gm: float, periapsis: float, speed: float, seconds: float) -> tuple[float, float]:
    mpmath.mp.dps = 40
    gm, periapsis, speed, seconds = map(mpmath.mpf, (gm, periapsis, speed, seconds))
    axis = 1 / (2 / periapsis - speed**2 / gm)
    eccentricity = 1 - periapsis / axis
    mean_anomaly = mpmath.sqrt(gm / axis**3) * seconds
    anomaly = mpmath.findroot(lambda e: e - eccentricity * mpmath.sin(e) - mean_anomaly, mean_anomaly)
    x = axis * (mpmath.cos(anomaly) - eccentricity)
    return float(x), float(axis * mpmath.sqrt(1 - eccentricity**2) * mpmath.sin(anomaly))


def main(gm: float, periapsis: float, speed: float, compared_at: float, end: float) -> None:
    x, y, vx, vy = heyoka.make_vars("x", "y", "vx", "vy")
    pull = -gm * (x**2 + y**2) ** -1.5
    start = [periapsis, 0.0, 0.0, speed]
    # Compiling is not timed.
    integrator = heyoka.taylor_adaptive([(x, vx), (y, vy), (vx, x * pull), (vy, y * pull)], start, tol=TOLERANCE)

    def fly(seconds: float) -> float:
        integrator.time = 0.0
        integrator.state[:] = start
        began = time.perf_counter()
        integrator.propagate_until(seconds)
        return time.perf_counter() - began

    least = min(fly(end) for _ in range(RUNS))
    fly(compared_at)
    print(least, *integrator.state[:2], *kepler(gm, periapsis, speed, compared_at))


main(*map(float, sys.argv[1:]))
