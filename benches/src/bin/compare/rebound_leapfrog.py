"""Times REBOUND's leapfrog, with collisions off.

Arguments: ticks, ticks a second. Input: a line of `gm x y vx vy` for each body, the attracting ones first.
Output: the seconds taken, and the last body's final x and y.
"""

import sys
import time

import rebound


def main(ticks: int, ticks_per_second: int) -> None:
    bodies: list[list[float]] = [[float(word) for word in line.split()] for line in sys.stdin]
    simulation = rebound.Simulation()
    simulation.integrator = "leapfrog"
    simulation.dt = 1 / ticks_per_second
    for gm, x, y, vx, vy in bodies:
        simulation.add(m=gm, x=x, y=y, vx=vx, vy=vy)
    simulation.N_active = sum(body[0] > 0 for body in bodies)

    start = time.perf_counter()
    simulation.steps(ticks)
    seconds = time.perf_counter() - start
    print(seconds, simulation.particles[-1].x, simulation.particles[-1].y)


main(int(sys.argv[1]), int(sys.argv[2]))
