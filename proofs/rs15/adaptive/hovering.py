"""The adversary that makes 2.5 sharp: hold the learner at 1, then drive it to -1.

Its losses grow geometrically, so that every step on [-1, 1] has the same length delta. A state is
the play x, the root s of V, and the regret so far against -1, in units of R.
"""

from omd_verify.derive import Proof, algebra, lemma
from omd_verify.derive.library.reals import archimedes

VARIABLES = "Reach in (real -> real -> real -> bool)"
START = "Reach(1, 1, -1)"
# A round moves x by delta either way, and multiplies s by 1 + h*delta.
STEP = """forall x s r sign x' s' r': Reach(x, s, r) and s >= 1 and sign^2 = 1
    and x' = x - sign*delta and -1 <= x' <= 1
    and s' = (1 + h*delta)*s and r' <= r + sign*h*s*(x + 1) implies Reach(x', s', r')"""
SMALL = "0 < delta <= h <= 1/4"


@lemma(
    f"{VARIABLES}, delta h, k in nat",
    [STEP, SMALL, START],
    show="exists s r: s >= 1 + k*h*delta and r >= (1/2 - 2*h)*s - 2 and Reach(1, s, r)",
)
def hover(p: Proof) -> None:
    base, step, hypothesis = p.induction("k")
    with base:
        p.witness("1", "-1")
    with step:
        moves = p.given[0]
        p.obtain("s r", hypothesis, moves)
        p.let(growth="1 + h*delta")
        p.let(down="r + 2*h*s", up="r + 2*h*s - h*growth*s*(2 - delta)")
        p.have("h*delta > 0 and k*h*delta >= 0", algebra)
        p.have("s >= 1")
        p.have("growth*s >= s + h*delta and growth^2*s >= growth*s", algebra, "s >= 1")
        p.apply(moves(1, "s", "r", 1, "1 - delta", "growth*s", "down"))
        p.apply(moves("1 - delta", "growth*s", "down", -1, 1, "growth^2*s", "up"))
        p.have("up - r >= (1/2 - 2*h)*(growth^2 - 1)*s", algebra, "s >= 1")
        p.witness("growth^2*s", "up")


@lemma(
    f"{VARIABLES}, delta h s r, k in nat",
    [STEP, SMALL, "s >= 1 and Reach(1, s, r)", "k*delta <= 2"],
    where={"gained": "fun j: s*(2*j*delta - (j*delta)^2/2)"},
    show="""exists s': s <= s' and s'*(1 - k*delta*h) <= s
        and Reach(1 - k*delta, s', r + gained(k))""",
)
def cross(p: Proof) -> None:
    base, step, hypothesis = p.induction("k")
    with base:
        p.witness("s")
    with step:
        moves = p.given[0]
        p.obtain("now", hypothesis, moves)
        p.let(later="(1 + h*delta)*now", left="2 - k*delta")
        p.have("k*delta >= 0 and later >= now", algebra, "now >= 1")
        p.have("later*(1 - (k + 1)*delta*h) <= now*(1 - k*delta*h)", algebra, "now >= 1")
        p.have("delta*s <= h*now", algebra, "s <= now")
        p.have("delta*s*left <= h*now*left", "delta*s <= h*now", "left >= 0")
        p.have("delta^2*s >= 0", algebra)
        p.apply(
            moves(
                "1 - k*delta", "now", "r + gained(k)", 1,
                "1 - (k + 1)*delta", "later", "r + gained(k + 1)",
            )
        )  # fmt: skip
        p.witness("later")


@lemma(
    f"{VARIABLES}, delta h C, m in nat",
    [STEP, SMALL, START, "m*delta = 2", "C + 8*h <= 2.5"],
    show="exists s r: s >= 1 and r > C*(s + 1) and Reach(-1, s, r)",
)
def hovering(p: Proof) -> None:
    moves = p.given[0]
    p.obtain("k", archimedes(x="5/(h*h*delta)"))
    p.obtain("s r", hover, moves)
    p.have("k*h*delta*h >= 5 and k*h*delta >= 0", algebra, "k > 5/(h*h*delta)")
    p.obtain("last", cross(k="m"), moves)
    p.have("h*last >= 5", p.have("last >= k*h*delta"), "h > 0")
    p.have("(1 - 2*h)*last <= s", "last*(1 - m*delta*h) <= s", "m*delta = 2")
    p.have("(2.5 - 2*h)*(1 - 2*h)*last <= (2.5 - 2*h)*s", "(1 - 2*h)*last <= s", "h <= 1/4")
    p.have("h^2*last >= 0", algebra, "last >= 1")
    p.have("C*last <= (2.5 - 8*h)*last", "C + 8*h <= 2.5", "last >= 1")
    p.let(total="r + s*(2*m*delta - (m*delta)^2/2)")
    p.have("total = r + 2*s", algebra, "m*delta = 2")
    p.witness("last", "total")
    p.qed("1 - m*delta = -1")
