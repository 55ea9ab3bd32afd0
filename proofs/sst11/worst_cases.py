"""The paper's constants, computed for small pairs: Figure 1, and the table of D_2."""

from fractions import Fraction
from math import ceil, floor, log, sqrt

from omd_verify import game_value, worst_regret, worst_tree
from omd_verify.audit.exhibits import Table
from omd_verify.worstcase.best_regulariser import best_regulariser, regulariser_constant

from . import paper

ROUNDS = 4  # a square, so that dividing by its root is exact
PAIRS: list[tuple[str, str, int | str]] = [
    ("l2", "l2", 1),
    ("l2", "l2", 2),
    ("l1", "linf", 2),
    ("l1", "linf", 4),
    ("linf", "l1", 2),
    ("l4/3", "l4", 2),
    ("l2", "linf", 3),
    ("group(2,1)", "linf", "2x2"),
    ("S1", "Sinf", "2x2"),
]


def between(lower: Fraction | None, upper: Fraction | None, scale: int = 1) -> str:
    """Rounded outward, so that the text is as certain as the bounds."""
    if lower is None or upper is None:
        return "not certified"
    low, high = floor(1000 * lower / scale) / 1000, ceil(1000 * upper / scale) / 1000
    return f"{low:.3f}" if low == high else f"{low:.3f} – {high:.3f}"


@paper.exhibit(
    "figure-1",
    "Figure 1, with numbers",
    caption=f"Certified ranges at p = 2. The first three columns are totals over n = {ROUNDS} "
    "rounds, divided by √n, so the value's lower end is a lower bound on V_2. Theorem 4 puts the "
    "value between the Rademacher complexity and twice that. Mirror descent has the tuned step "
    "and the regulariser that its certificate names. The lower end of C_2 is a tree of depth 6.",
)
def figure_1() -> Table:
    rows, found, root = [], [], round(sqrt(ROUNDS))
    for W, X, dim in PAIRS:
        value = game_value(W, X, dim, ROUNDS)
        regret = worst_regret(W, X, ROUNDS, dim, effort=0.1)
        D = (best_regulariser if dim in (1, 2) else regulariser_constant)(W, X, dim)
        C = worst_tree(W, X, dim, depth=6, effort=0.1)
        found += [value, regret, D, C]
        rows.append(
            [
                f"{W}, {X}, {dim}",
                between(value.rademacher_lower, value.rademacher_upper, root),
                between(value.lower, value.upper, root),
                between(regret.lower, regret.upper, root),
                between(D.lower, D.upper),
                between(C.lower, C.upper),
            ]
        )
    header = ["W, X, dimension", "Rademacher", "Value", "Mirror descent", "D_2", "C_2"]
    return Table(header, rows, [result.certificate for result in found if result.certificate])


# Each row of the paper's table: its formula as printed, and as a function of d, p1, p2 and 1/q2.
PRINTED = {
    1: ("1", lambda d, p1, p2, s: 1.0),
    2: ("√(p_2 − 1)", lambda d, p1, p2, s: sqrt(p2 - 1)),
    3: ("d^(1/q_2 − 1/p_1) √(p_2 − 1)", lambda d, p1, p2, s: d ** (s - 1 / p1) * sqrt(p2 - 1)),
    4: ("d^(1/2 − 1/p_1)", lambda d, p1, p2, s: d ** (1 / 2 - 1 / p1)),
    5: ("d^(1/q_2 − 1/p_1)", lambda d, p1, p2, s: d ** (s - 1 / p1)),
    6: ("√(log d)", lambda d, p1, p2, s: sqrt(log(d))),
}
INSTANCES = [  # row, p1, p2, d
    (1, "3/2", "3/2", 8),
    (2, "1", "4", 16),
    (2, "1", "130", 1),
    (3, "3/2", "6", 16),
    (3, "2", "130", 4),
    (4, "4", "3/2", 4),
    (5, "4", "3", 8),
    (6, "2", "1", 64),
]


@paper.exhibit(
    "d2-table",
    "The table of D_2, with numbers",
    caption="The paper gives D_2 up to a factor 16. Each range is certified: below by a martingale "
    "that stays in W, and above by a multiple of ψ_r. The last column divides the printed formula "
    "by the upper end, so the true ratio is at least that.",
)
def d2_table() -> Table:
    rows: list[list[str | int | float]] = []
    certificates = []
    for row, p1, p2, d in INSTANCES:
        text, formula = PRINTED[row]
        printed = float(formula(d, Fraction(p1), Fraction(p2), 1 - 1 / Fraction(p2)))
        D = regulariser_constant(f"l{p1}", f"l{p2}", d)
        certificates += [D.certificate] if D.certificate else []
        ratio = printed / D.upper if D.upper else "not certified"
        rows.append([row, text, f"{p1}, {p2}, {d}", printed, between(D.lower, D.upper), ratio])
    header = ["Row", "Printed", "p_1, p_2, d", "Its value", "D_2", "Ratio"]
    return Table(header, rows, certificates)
