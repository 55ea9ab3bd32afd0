"""Limits, derivatives, integrals and optima of a function of one real."""

from ...kernel.logic import rules
from .. import Known, Lemma, Proof, Setting, definition, fact, lemma, unfold

_SET = "W in (real -> bool)"
ON_A_SET = Setting(f"{_SET}, f in vec")


def _is_an_interval(proof: Proof, *ends: str) -> None:
    proof.unfold("OpenInterval")
    proof.last_part()
    proof.witness(*ends)


@lemma("a b", show="OpenInterval(fun x: a < x < b)")
def between_is_interval(proof: Proof) -> None:
    _is_an_interval(proof, "(a + y)/2", "(y + b)/2")


@lemma("a", show="OpenInterval(fun x: a < x)")
def above_is_interval(proof: Proof) -> None:
    _is_an_interval(proof, "(a + y)/2", "y + 1")


@lemma("b", show="OpenInterval(fun x: x < b)")
def below_is_interval(proof: Proof) -> None:
    _is_an_interval(proof, "y - 1", "(y + b)/2")


@lemma(show="OpenInterval(fun x: true)")
def line_is_interval(proof: Proof) -> None:
    _is_an_interval(proof, "y - 1", "y + 1")


def _near(proof: Proof, name: str, known: str, *values: str) -> Known:
    """What a limit or a derivative says at one epsilon, with a name for its threshold."""
    head, *args = proof.blocks[-1].goal.context.read(known).args
    meaning = Known(rules.specialise(definition(head.value).theorem, *args))
    opened = proof.claim(meaning.theorem.conclusion.args[1])
    whole = Known(
        rules.propagate([meaning.theorem, proof.have(known).theorem], opened.goal.statement)
    )
    return proof.obtain(name, whole(*values))


TENDING = ON_A_SET.extended("s v", tends="Tends(W, s, f, v)")


@TENDING.lemma("m", bound="forall x: W(x) implies f(x) <= m", show="v <= m")
def limit_at_most(proof: Proof, bound: Known) -> None:
    proof.contradiction()
    close = _near(proof, "c", "Tends(W, s, f, v)", "(v - m)/2")
    proof.qed(close("c"), bound("c"))


@TENDING.lemma("u", other="Tends(W, s, f, u)", show="u <= v")
def _limits_agree(proof: Proof) -> None:
    proof.contradiction()
    first = _near(proof, "b", "Tends(W, s, f, u)", "(u - v)/3")
    second = _near(proof, "c", "Tends(W, s, f, v)", "(u - v)/3")
    proof.case("s*b <= s*c").by(first("c"), second("c"))
    proof.case("s*b > s*c").by(first("b"), second("b"))


def _is_the_value(proof: Proof, name: str, relation: str, agree: Lemma, **values: str) -> None:
    """Of a term that is the one number u with this relation."""
    proof.unfold(f"the{name}")
    proof.unfold(f"has{name}")
    with proof.claim(f"exists u: {relation}") as some:
        proof.witness("v")
    proof.let(u=f"choose(u, {relation})")
    proof.choice("u", some)
    proof.qed(some, agree(**values), agree(u="v", v="u", **values))


@TENDING.lemma(show="hasLimit(W, s, f) and theLimit(W, s, f) = v")
def limit_value(proof: Proof) -> None:
    _is_the_value(proof, "Limit", "Tends(W, s, f, u)", _limits_agree)


_LEFT, _RIGHT = "Tends(fun x: x < a, 1, f, {})", "Tends(fun x: a < x, -1, f, {})"


@lemma(
    "a, f in vec, v",
    left=_LEFT.format("v"),
    right=_RIGHT.format("v"),
    show="hasLimitAt(a, f) and theLimitAt(a, f) = v",
)
def two_sided_value(proof: Proof) -> None:
    both = f"{_LEFT} and {_RIGHT}".format("u", "u")
    _is_the_value(proof, "LimitAt", both, _limits_agree, W="fun x: x < a", s="1")


@lemma(
    "a, f in vec",
    show="""hasLimitAt(a, f) implies hasLimit(fun x: x < a, 1, f) and hasLimit(fun x: a < x, -1, f)
        and theLimit(fun x: x < a, 1, f) = theLimit(fun x: a < x, -1, f)""",
)
def both_sides_agree(proof: Proof) -> None:
    proof.obtain("v", f"exists v: {_LEFT} and {_RIGHT}".format("v", "v"), unfold("hasLimitAt"))
    proof.qed(limit_value(W="fun x: x < a", s="1"), limit_value(W="fun x: a < x", s="-1"))


@ON_A_SET.lemma(
    "s k", escapes="Escapes(W, s, f, k)", sign="k = 1 or k = -1", show="not hasLimit(W, s, f)"
)
def no_finite_limit(proof: Proof, sign: Known) -> None:
    proof.contradiction()
    proof.obtain("v", "exists v: Tends(W, s, f, v)", unfold("hasLimit"))
    near = _near(proof, "b", "Tends(W, s, f, v)", "1")
    far = _near(proof, "c", "Escapes(W, s, f, k)", "abs(v) + 2")
    proof.case("s*b <= s*c").by(near("c"), far("c"), sign)
    proof.case("s*b > s*c").by(near("b"), far("b"), sign)


SLOPING = Setting("f in vec, p v", slope="Derivative(f, p, v)")


@SLOPING.lemma("u", other="Derivative(f, p, u)", show="u <= v")
def _derivatives_agree(proof: Proof) -> None:
    proof.contradiction()
    first = _near(proof, "b", "Derivative(f, p, u)", "(u - v)/3")
    second = _near(proof, "c", "Derivative(f, p, v)", "(u - v)/3")
    proof.have("0 < h < b and h < c", proof.define("h", "min(b, c)/2"))
    proof.have("abs(h) = h")
    proof.have("(u - v)*h > 0")
    proof.apply(first("p + h"))
    proof.apply(second("p + h"))
    proof.have("f(p + h) - f(p) - u*h >= -(u - v)/3*h", first("p + h"), "abs(h) = h")
    proof.have("f(p + h) - f(p) - v*h <= (u - v)/3*h", second("p + h"), "abs(h) = h")


@SLOPING.lemma(show="hasDerivative(fun x: x = p, f) and theDerivative(fun x: x = p, f) = v")
def derivative_value(proof: Proof) -> None:
    proof.unfold("theDerivative")
    proof.unfold("hasDerivative")
    proof.let(At="fun u: exists q: q = p and Derivative(f, q, u)")
    with proof.claim("exists u: At(u)") as some:
        proof.witness("v", "p")
    proof.let(u="choose(u, At(u))")
    at = proof.obtain("q", proof.choice("u", some))
    proof.have("Derivative(f, p, u)", at)
    proof.qed(some, _derivatives_agree(), _derivatives_agree(u="v", v="u"))


OVER = ON_A_SET.extended(interval="OpenInterval(W)")


@OVER.lemma(
    "g in vec, u v",
    lower="Integral(W, f, u)",
    upper="Integral(W, g, v)",
    below="forall x: W(x) implies f(x) <= g(x)",
    show="u <= v",
)
def integral_monotone(proof: Proof, below: Known) -> None:
    proof.qed(proof.apply(fact("integral-rules")())[0](), below)


_integrals_agree = OVER.states(
    "u v", one="Integral(W, f, u)", other="Integral(W, f, v)", show="u <= v"
).by(integral_monotone(g="f"))


@OVER.lemma("v", integral="Integral(W, f, v)", show="hasIntegral(W, f) and theIntegral(W, f) = v")
def integral_value(proof: Proof) -> None:
    _is_the_value(proof, "Integral", "Integral(W, f, u)", _integrals_agree)


@ON_A_SET.lemma(has="hasIntegral(W, f)", show="Integral(W, f, theIntegral(W, f))")
def integral_exists(proof: Proof) -> None:
    proof.unfold("theIntegral")
    proof.choice(
        "choose(v, Integral(W, f, v))",
        proof.have("exists v: Integral(W, f, v)", unfold("hasIntegral")),
    )


@lemma("a b, f in vec", empty="b <= a", show="Integral(fun x: a < x < b, f, 0)")
def integral_of_nothing(proof: Proof) -> None:
    proof.qed(unfold("Integral"), proof.have("forall x: not a < x < b"))


@ON_A_SET.lemma(
    "F in vec, A B",
    continuous="ContinuousOn(W, F)",
    slopes="forall x: W(x) implies Derivative(F, x, f(x))",
    start="Tends(W, -1, F, A)",
    end="Tends(W, 1, F, B)",
    show="Integral(W, f, B - A)",
)
def fundamental_theorem(proof: Proof, slopes: Known) -> None:
    proof.unfold("Integral")
    with proof.claim(proof.blocks[-1].goal.formula.args[1]):
        proof.witness("F", "F", "0", "A")
        for part in proof.split():
            part.by(slopes)


BOUNDED = ON_A_SET.extended("m", bound="forall x: W(x) implies f(x) <= m")


@BOUNDED.lemma("p", member="W(p)", show="hasSup(W, f) and f(p) <= theSup(W, f) <= m")
def sup_between(proof: Proof, bound: Known) -> None:
    upper, least = proof.supremum("sup(f(x), x, W(x))", "p", "m", bound)
    with proof.claim("exists x: W(x)") as some:
        proof.witness("p")
    with proof.claim("exists c: forall x: W(x) implies f(x) <= c") as finite:
        proof.witness("m")
        proof.qed(bound)
    proof.qed(unfold("hasSup"), unfold("theSup"), some, finite, upper("p"), least("m"), bound)


@ON_A_SET.lemma(has="hasSup(W, f)", show="forall x: W(x) implies f(x) <= theSup(W, f)")
def below_sup(proof: Proof) -> None:
    bound = proof.obtain("m", "exists c: forall x: W(x) implies f(x) <= c", unfold("hasSup"))
    proof.apply(sup_between(p="x"), bound)


AT_AN_END = ON_A_SET.extended("V in (real -> bool), s", inside="forall x: V(x) implies W(x)")


@AT_AN_END.lemma(escapes="Escapes(V, s, f, 1)", show="not hasSup(W, f)")
def unbounded(proof: Proof, inside: Known) -> None:
    proof.contradiction()
    far = _near(proof, "c", "Escapes(V, s, f, 1)", "abs(theSup(W, f)) + 1")
    proof.qed(far("c"), inside("c"), below_sup(x="c"))


@ON_A_SET.lemma("p", member="W(p)", best="forall x: W(x) implies f(x) <= f(p)", show="hasMax(W, f)")
def attained_at(proof: Proof, best: Known) -> None:
    proof.unfold("hasMax")
    proof.witness("p")
    proof.qed(unfold("Highest"), best)


@BOUNDED.lemma(
    "p", reached="W(p) and f(p) = m", show="hasSup(W, f) and hasMax(W, f) and theSup(W, f) = m"
)
def value_at_best(proof: Proof, bound: Known) -> None:
    best = proof.have("forall x: W(x) implies f(x) <= f(p)", bound("x"))
    proof.qed(proof.apply(sup_between, bound), proof.apply(attained_at, best))


@AT_AN_END.lemma(
    "m p",
    tends="W(p) and Tends(V, s, f, m)",
    bound="forall x: W(x) implies f(x) <= m",
    show="hasSup(W, f) and theSup(W, f) = m",
)
def value_at_end(proof: Proof, inside: Known, bound: Known) -> None:
    proof.apply(sup_between, bound)
    below = proof.have("forall x: V(x) implies f(x) <= theSup(W, f)", below_sup(), inside("x"))
    proof.apply(limit_at_most(W="V", v="m", m="theSup(W, f)"), below)
    proof.qed()


def _best_point(proof: Proof, name: str, within: str) -> Known:
    proof.obtain(name, f"exists p: Highest({within}, f, p)", unfold("hasMax"))
    return proof.have(
        f"({within})({name}) and forall x: ({within})(x) implies f(x) <= f({name})",
        unfold("Highest"),
    )


@ON_A_SET.lemma(has="hasMax(W, f)", show="hasSup(W, f)")
def max_is_finite(proof: Proof) -> None:
    best = _best_point(proof, "p", "W")
    proof.apply(sup_between(m="f(p)"), best[1])


@AT_AN_END.lemma(
    "v", tends="Tends(V, s, f, v)", below="forall x: W(x) implies f(x) < v", show="not hasMax(W, f)"
)
def not_attained(proof: Proof, inside: Known, below: Known) -> None:
    proof.contradiction()
    best = _best_point(proof, "p", "W")
    bound = proof.have("forall x: V(x) implies f(x) <= f(p)", best("x"), inside("x"))
    proof.qed(proof.apply(limit_at_most(W="V", m="f(p)"), bound), below("p"))


@ON_A_SET.lemma(
    "a <= p <= b",
    continuous="ContinuousOn(fun x: a <= x <= b, f)",
    inside="forall x: a <= x <= b implies W(x)",
    left="forall x: W(x) and x < a implies f(x) <= f(p)",
    right="forall x: W(x) and b < x implies f(x) <= f(p)",
    show="hasMax(W, f)",
)
def attained_within(proof: Proof, inside: Known, left: Known, right: Known) -> None:
    proof.apply(fact("extreme-value")())
    best = _best_point(proof, "q", "fun x: a <= x <= b")
    everywhere = proof.have(
        "forall x: W(x) implies f(x) <= f(q)", best("x"), best("p"), left("x"), right("x")
    )
    proof.apply(attained_at(p="q"), everywhere, inside("q"))


@ON_A_SET.lemma(
    "p",
    member="W(p)",
    left="forall h: h > 0 and W(p - h) implies f(p - h) < f(p)",
    right="forall h: h > 0 and W(p + h) implies f(p + h) < f(p)",
    show="hasArgmax(W, f) and theArgmax(W, f) = p",
)
def only_maximiser(proof: Proof, left: Known, right: Known) -> None:
    near = left("p - x"), right("x - p"), "x < p or x = p or x > p"
    best = proof.have("forall x: W(x) implies f(x) <= f(p)", *near)
    proof.have("Highest(W, f, p)", unfold("Highest"), best)
    with proof.claim("forall q: Highest(W, f, q) implies q = p") as alone:
        other = proof.have("W(q) and forall x: W(x) implies f(x) <= f(q)", unfold("Highest"))
        proof.qed(other("p"), left("p - q"), right("q - p"))
    with proof.claim("exists q: Highest(W, f, q)") as some:
        proof.witness("p")
    with proof.claim("hasArgmax(W, f)"):
        proof.unfold("hasArgmax")
        proof.witness("p")
        proof.last_part()
        proof.qed(alone("q"))
    proof.choice("choose(q, Highest(W, f, q))", some)
    proof.qed(unfold("theArgmax"), alone("choose(q, Highest(W, f, q))"))


@ON_A_SET.lemma(only="hasArgmax(W, f)", show="hasMax(W, f)")
def maximiser_attains(proof: Proof) -> None:
    alone = "exists p: Highest(W, f, p) and forall q: Highest(W, f, q) implies q = p"
    proof.obtain("p", alone, unfold("hasArgmax"))
    proof.unfold("hasMax")
    proof.witness("p")


@OVER.lemma(
    "U V in (real -> bool), u v c",
    inside="W(c)",
    halves="""(forall x: U(x) implies W(x) and x < c) and (forall x: W(x) and x < c implies U(x))
        and (forall x: V(x) implies W(x) and c < x) and forall x: W(x) and c < x implies V(x)""",
    left="Integral(U, f, u)",
    right="Integral(V, f, v)",
    show="Integral(W, f, u + v)",
)
def integral_additive(proof: Proof, halves: Known) -> None:
    both = "forall x: (U(x) iff W(x) and x < c) and (V(x) iff W(x) and c < x)"
    split = proof.have(both, *(half("x") for half in halves))
    proof.qed(proof.apply(fact("integral-rules")())[1](), split)


@OVER.lemma(
    "g h in vec, u v",
    lower="Integral(W, g, u)",
    upper="Integral(W, h, v)",
    above="forall x: W(x) implies g(x) <= f(x)",
    below="forall x: W(x) implies f(x) <= h(x)",
    continuous="ContinuousOn(W, f)",
    show="hasIntegral(W, f) and (u <= theIntegral(W, f) and theIntegral(W, f) <= v)",
)
def integral_between(proof: Proof, above: Known, below: Known) -> None:
    between = proof.have("forall x: W(x) implies g(x) <= f(x) <= h(x)", above("x"), below("x"))
    test = proof.apply(fact("integral-comparison")())[0]
    proof.have(
        "hasIntegral(W, f)", test, between, integral_value(f="g", v="u"), integral_value(f="h")
    )
    proof.apply(integral_exists)
    proof.apply(integral_monotone(f="g", g="f", v="theIntegral(W, f)"), above)
    proof.apply(integral_monotone(g="h", u="theIntegral(W, f)"), below)
    proof.qed()


@OVER.lemma(
    "g h in vec, V in (real -> bool), s k",
    part="OpenInterval(V)",
    inside="forall x: V(x) implies W(x)",
    slopes="forall x: V(x) implies Derivative(h, x, g(x))",
    escapes="Escapes(V, s, h, k)",
    beyond="forall x: V(x) implies s*k*g(x) <= s*k*f(x)",
    show="not hasIntegral(W, f)",
)
def diverges(proof: Proof, inside: Known, slopes: Known, beyond: Known) -> None:
    each = "forall x: V(x) implies W(x) and Derivative(h, x, g(x)) and s*k*g(x) <= s*k*f(x)"
    all_three = proof.have(each, inside("x"), slopes("x"), beyond("x"))
    proof.qed(proof.apply(fact("integral-comparison")())[1](), all_three)


@OVER.lemma(
    "g in vec, v",
    known="Integral(W, g, v)",
    same="forall x: W(x) implies f(x) = g(x)",
    continuous="ContinuousOn(W, f)",
    show="Integral(W, f, v)",
)
def same_integrand(proof: Proof, same: Known) -> None:
    sides = [proof.have(f"forall x: W(x) implies f(x) {x} g(x)", same("x")) for x in ("<=", ">=")]
    proof.apply(integral_between(h="g", u="v"), *sides)
    proof.qed(proof.have("theIntegral(W, f) = v"), proof.apply(integral_exists))


@lemma(
    "f in vec, a < b",
    where={"W": "fun x: a <= x <= b"},
    continuous="ContinuousOn(W, f) and ContinuousOn(W, fun x: -f(x))",
    show="""(forall x: a < x < b implies -theSup(W, fun y: -f(y)) <= f(x))
        and forall x: a < x < b implies f(x) <= theSup(W, f)""",
)
def continuous_is_bounded(proof: Proof) -> None:
    for part, f in zip(proof.split(), ("fun x: -f(x)", "f"), strict=True):
        with part:
            proof.apply(fact("extreme-value")(f=f))
            proof.apply(max_is_finite(f=f))
            proof.qed(below_sup(f=f))


@lemma(
    "m in real, a > 0, c > 0, k > 0",
    show="Integral(fun x: 0 < x, fun x: m*x^(a - 1)*exp(-c*x^k), m*gamma(a/k)/(k*c^(a/k)))",
)
def gamma_integral(proof: Proof) -> None:
    proof.qed(proof.apply(fact("euler-integrals")())[0]())


@lemma(
    "m in real, a > 0, b > 0",
    where={"B": "gamma(a)*gamma(b)/gamma(a + b)"},
    show="Integral(fun x: 0 < x < 1, fun x: m*x^(a - 1)*(1 - x)^(b - 1), m*B)",
)
def beta_integral(proof: Proof) -> None:
    proof.qed(proof.apply(fact("euler-integrals")())[1]())


WHOLE = ON_A_SET.extended("p", member="W(p)", whole="forall x: W(x) implies integer(x)")
_BEST_UP_TO = "W(q) and f(p) <= f(q) and forall x: W(x) and a <= x < a + n implies f(x) <= f(q)"


@WHOLE.lemma("n in nat, a", start="integer(a)", show=f"exists q: {_BEST_UP_TO}")
def _best_of_finitely_many(proof: Proof, whole: Known) -> None:
    base, step, hypothesis = proof.induction("n")
    with base:
        proof.witness("p")
    with step:
        best = proof.obtain("r", hypothesis, whole)
        for case, q in (
            ("W(a + n) and f(r) < f(a + n)", "a + n"),
            ("not (W(a + n) and f(r) < f(a + n))", "r"),
        ):
            with proof.case(case) as assumed:
                proof.witness(q)
                proof.last_part()
                proof.apply(whole("x"))
                proof.case("x < a + n").by(best("x"))
                with proof.case("x >= a + n"):
                    same = proof.have("x = a + n")
                    proof.qed(same, proof.have("W(a + n)", same), assumed)


@WHOLE.lemma(
    "a b",
    left="forall x: W(x) and x < a implies f(x) <= f(p)",
    right="forall x: W(x) and b < x implies f(x) <= f(p)",
    show="hasMax(W, f)",
)
def attained_on_integers(proof: Proof, whole: Known, left: Known, right: Known) -> None:
    enough = _best_of_finitely_many(a="floor(a)", n="floor(abs(b - a)) + 3")
    best = proof.obtain("q", enough, whole)
    each = proof.have("forall x: W(x) implies f(x) <= f(q)", best("x"), left("x"), right("x"))
    proof.apply(attained_at(p="q"), each)
