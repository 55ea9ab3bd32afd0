"""Sign trees: the bounds in one second, the step's speed, and the cost of depth. CPU times."""

import resource
import time

import numpy as np

from omd_verify import worst_tree
from omd_verify.kernel.worstcase.tree import measure
from omd_verify.spaces import read_pair
from omd_verify.worstcase.certified import certify, pair_json
from omd_verify.worstcase.tree_evidence import rounded_levels, tree_evidence
from omd_verify.worstcase.trees import Ascent

PAIRS = [
    ("l1", "linf", 4, 10, 2),
    ("l1", "linf", 8, 10, 2),
    ("l1", "linf", 16, 8, 2),
    ("l4/3", "l4", 3, 10, 2),
    ("l6/5", "l6", 5, 9, 2),
    ("l1", "linf", 6, 9, 1.5),
    ("l1", "l5", 7, 9, 2),
    ("l3/2", "linf", 7, 9, 1.8),
    ("l1", "linf", 12, 7, 1.7),
]


def restarts(W, X, dim, depth, p, seconds):
    """The baseline: the same step, from one random start after another."""
    ascent, random = Ascent(*read_pair(W, X, dim), p), np.random.default_rng(0)
    best, end = 0, time.process_time() + seconds
    while time.process_time() < end:
        forest, gain = ascent.step(random.normal(size=(dim, 1 << depth, 1)))[1], 0
        for _ in range(300):
            before, ((gain,), forest) = gain, ascent.step(forest)
            if gain < before * (1 + 1e-7):
                break
        best = max(best, gain)
    return best ** (1 / p)


def bounds():
    print("(W, X, dimension, depth, p): certified in 1 s | plain restarts in 4 s")
    for case in PAIRS:
        found = worst_tree(*case, seconds=1)
        print(f"  {case}: {float(found.lower):.4f} | {restarts(*case, seconds=4):.4f}")


def step_seconds(ascent, repeats):
    forest = np.random.default_rng(0).normal(size=(ascent.W.dim, 1 << 10, 1))
    ascent.step(forest)  # cvxpy compiles here, outside the timing
    start = time.process_time()
    for _ in range(repeats):
        ascent.step(forest)
    return (time.process_time() - start) / repeats


def steps():
    print("one step at depth 10: closed form | cvxpy | ratio")
    for case in [("l1", "linf", 4), ("l1", "linf", 8), ("l2", "l2", 4), ("l4/3", "l4", 3)]:
        fast = step_seconds(Ascent(*read_pair(*case), 2), 1000)
        slow = step_seconds(Ascent(*read_pair(*case), 2, use_solver=True), 5)
        print(f"  {case}: {1e3 * fast:.3f} ms | {1e3 * slow:.0f} ms | {slow / fast:.0f}")


def depths():
    print("l1, linf, dimension 8: 30 steps on a full tree, and its certificate")
    W, X = read_pair("l1", "linf", 8)
    for depth in (14, 16, 18):
        start = time.process_time()
        forest = np.random.default_rng(0).normal(size=(8, 1 << depth, 1))
        for _ in range(30):
            forest = Ascent(W, X, 2).step(forest)[1]
        evidence = {**tree_evidence(rounded_levels(forest[:, :, 0]), W, X), "reference": None}
        certify("tree", measure, {**pair_json(W, X), "p": "2"}, evidence)
        seconds = time.process_time() - start
        print(f"  depth {depth}: {seconds:.1f} s, {1e6 * seconds / 2**depth:.0f} us a node")


def deep_search():
    start = time.process_time()
    found = worst_tree("l1", "linf", 8, 18)
    seconds, reached = time.process_time() - start, len(found.certificate["evidence"]["tree"]) - 1
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(
        f"the whole search to depth 18: {float(found.lower):.4f}, by a tree of depth {reached}, "
        f"{seconds:.1f} s; this run's peak {peak:.0f} MB"
    )


if __name__ == "__main__":
    bounds()
    steps()
    depths()
    deep_search()
