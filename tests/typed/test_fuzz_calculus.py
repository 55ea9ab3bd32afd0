"""Random integrals, optima, products and orders, held against closed forms in fractions.

For a long run: python tests/typed/test_fuzz_calculus.py FIRST_SEED COUNT
"""

import random
import sys
from collections import Counter
from fractions import Fraction
from math import prod

from omd_verify import check

TRUE, FALSE, UNDEFINED = {"derived", "proved"}, {"refuted"}, {"ill-posed"}


def compared(rng, term, value):
    """With its value, or with a number beside that. A term with none is given any."""
    bound = (value or 0) + rng.choice([0, 0, Fraction(1, 8), -Fraction(1, 8)])
    if value is None:
        return f"{term} = {bound}", [], UNDEFINED
    sign, holds = rng.choice(
        [("=", value == bound), (r"\le", value <= bound), (">", value > bound)]
    )
    return f"{term} {sign} {bound}", [], TRUE if holds else FALSE


def integral(rng):
    """The pole may lie inside the range or at an end, and the limits in either order."""
    (a, b), c, k = rng.sample(range(-2, 4), 2), rng.randrange(-3, 5), rng.choice([2, 3])
    has_a_pole = min(a, b) <= c <= max(a, b)
    rise = None if has_a_pole else Fraction(b - c) ** (1 - k) - Fraction(a - c) ** (1 - k)
    term = rf"\int_{{{a}}}^{{{b}}} \frac{{dx}}{{(x - ({c}))^{k}}}"
    return compared(rng, term, None if has_a_pole else rise / (1 - k))


def optimum(rng):
    """Of a parabola, whose best point may be an end that the range lacks."""
    (a, b), c = sorted(rng.sample(range(-2, 4), 2)), rng.randrange(-2, 4)
    name, signs = rng.choice(["sup", "max", "inf", "min"]), rng.choices(["<", r"\le"], k=2)
    values = {x: (x - c) ** 2 for x in (a, b, min(max(a, c), b))}
    best = (max if name in ("sup", "max") else min)(values.values())
    missing = {end for end, sign in zip((a, b), signs, strict=True) if sign == "<"}
    exists = name in ("sup", "inf") or best in (values[x] for x in values.keys() - missing)
    term = rf"\{name}_{{{a} {signs[0]} x {signs[1]} {b}}} \left((x - ({c}))^2\right)"
    return compared(rng, term, best if exists else None)


def product(rng):
    """It telescopes, and may be empty. Its closed form may be that of another range."""
    (first, other), k = rng.choices([1, 2], k=2), rng.randrange(3)
    holds = all(
        prod(Fraction(t + k, t + k + 1) for t in range(first, n + 1))
        == Fraction(other + k, n + k + 1)
        for n in range(1, 5)
    )
    left = rf"\prod_{{t={first}}}^T \left(1 - \frac{{1}}{{t + {k + 1}}}\right)"
    claim = rf"{left} = \frac{{{other + k}}}{{T + {k + 1}}}"
    return claim, [r"T \in \mathbb{N}_+"], TRUE if holds else FALSE


def order(rng):
    a, b = (Fraction(rng.choice(x), 2) for x in ([-3, -2, -1, 1], [-1, 1, 2, 3]))
    holds = b > 0 if a == -1 else b >= max(a + 1, 0)
    claim = rf"\sum_{{t=1}}^T t^{{{a}}} = O(T^{{{b}}})"
    return claim, [r"T \to \infty"], TRUE if holds else FALSE


def verdicts(seed, count):
    rng = random.Random(seed)
    for kind in [integral, optimum, integral, optimum, product, order] * count:
        claim, given, right = kind(rng)
        verdict = check(claim, given, timeout=60).verdict
        assert verdict in {*right, "undecided"}, (claim, verdict)
        yield kind.__name__, verdict


def test_no_verdict_is_wrong():
    counts = Counter(verdict for _, verdict in verdicts(seed=0, count=5))
    assert min(counts["derived"], counts["refuted"], counts["ill-posed"]) >= 3


if __name__ == "__main__":
    print(sorted(Counter(verdicts(*map(int, sys.argv[1:]))).items()))
