"""Worst-case regret against PEPit's example of online gradient descent. CPU times.

PEPit is not a dependency: install it to run this. Its example takes any convex set of a given
diameter and gives a floating-point value; ours takes the ball and certifies both bounds.
"""

import time

from PEPit.examples.online_learning import wc_online_gradient_descent

from omd_verify import worst_regret
from omd_verify.worstcase.adaptive import adaptive_constant


def timed(function, *args, **options):
    start = time.process_time()
    return function(*args, **options), time.process_time() - start


def pepit(rounds, solver):
    return wc_online_gradient_descent(M=1, D=1, n=rounds, solver=solver, verbose=-1)[0]


def ours(rounds, step, peer=None):
    found, seconds = timed(worst_regret, rounds=rounds, step=step)
    gap = float(found.upper / found.lower - 1)
    ratio = f", {peer / seconds:.0f} times faster" if peer else ""
    print(f"n = {rounds}, {step}: {float(found.lower):.6f}, gap {gap:.1e}, {seconds:.3f} s{ratio}")


if __name__ == "__main__":
    pepit(2, "SCS")  # both sides load their libraries outside the timing
    worst_regret(rounds=2, step="1/t")
    times = []
    for solver in ("SCS", "CLARABEL"):
        value, seconds = timed(pepit, 20, solver)
        times.append(seconds)
        print(f"PEPit with {solver}, n = 20: {value:.6f}, {seconds:.2f} s")
    ours(20, "1/sqrt(n)", min(times))  # the usual analysis is tight, so no program is solved
    ours(20, "1/sqrt(t)", min(times))
    ours(200, "1/sqrt(t)")
    ours(2000, "1/sqrt(t)")
    found, seconds = timed(adaptive_constant)
    print(f"adaptive step, n = 10,284: ratio {float(found.lower):.5f}, {seconds:.1f} s")
