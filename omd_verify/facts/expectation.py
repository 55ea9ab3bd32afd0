"""Expectations under every law, independence and conditioning.

An outcome is a real, and a random variable is a function of it. A law is given by its expectation
P, so the mean of X^2 is `P(fun o: X(o)^2)`. What is known at some time is a relation F between
outcomes: F(o, r) says that it does not tell o from r.

The logic speaks of all functions, measurable or not. So P is only finitely additive, as an integral
is once extended to them all. What needs countable additivity is `Faithful`, said of one variable.
"""

from ..notation.writing.vocabulary import Wording
from .entries import Definition, Entry, Fact

ENTRIES: list[Entry] = [
    Definition(
        "Integrable",
        "fun P in fn, X in vec: P(fun o: abs(X(o))) >= 0",
        "The mean of |X| is finite. An expectation P gives -1 for a mean that is infinite.",
        wording=Wording("$@X$ has a finite mean under $@P$", sequences=("X",), standard=True),
    ),
    Definition(
        "Expectation",
        """fun P in fn: (forall c: P(fun o: c) = c)
            and (forall X Y in vec, a b: Integrable(P, X) and Integrable(P, Y) implies
                Integrable(P, a*X + b*Y) and P(a*X + b*Y) = a*P(X) + b*P(Y))
            and (forall X Y in vec: Integrable(P, Y) and (forall o: abs(X(o)) <= Y(o))
                implies Integrable(P, X))""",
        "P(X) is the mean of X under some law. It keeps constants and is linear. What an "
        "integrable variable dominates is integrable.",
        wording=Wording("$@P$ is an expectation", ("expectation", "expectations"), standard=True),
    ),
    Definition(
        "Faithful",
        """fun P in fn, X in vec: forall a b: P(fun o: max(a*X(o) + b, 0)) = 0
            implies P(fun o: if a*X(o) + b > 0 then 1 else 0) = 0""",
        "X almost surely does not pass a level if its excess over that level has the mean 0. "
        "Every measurable X is so, under every countably additive law.",
        wording=Wording("$@P$ is faithful to $@X$", sequences=("X",)),
    ),
    Definition(
        "centre",
        "fun P in fn, g in seq: fun i: P(fun o: g(o, i))",
        "The mean of the random vector g.",
        wording=Wording(r"$\mathrm{mean}_{@P}(@g)$", standard=True),
    ),
    Definition(
        "Determined",
        "fun F in (real -> real -> bool), X in vec: forall o r: F(o, r) implies X(r) = X(o)",
        "The information F determines the value of X.",
        wording=Wording("$@F$ determines $@X$", sequences=("X",), standard=True),
    ),
    Definition(
        "Independent",
        """fun P in fn, F G in (real -> real -> bool): forall X Y in vec:
            Determined(F, X) and Determined(G, Y) and Integrable(P, X) and Integrable(P, Y) implies
            Integrable(P, fun o: X(o)*Y(o)) and P(fun o: X(o)*Y(o)) = P(X)*P(Y)""",
        "What F determines is independent of what G determines.",
        wording=Wording("$@F$ and $@G$ are independent under $@P$", standard=True),
    ),
    Definition(
        "Conditional",
        """fun P in fn, F in (real -> real -> bool), K in (real -> fn):
            (forall o: Expectation(K(o)))
            and (forall o, X Y in vec: (forall r: F(o, r) implies X(r) = Y(r))
                implies K(o, X) = K(o, Y))
            and (forall X in vec: Determined(F, fun o: K(o, X)))
            and (forall X in vec: (forall o: X(o) >= 0 and Integrable(K(o), X))
                implies P(fun o: K(o, X)) = P(X))""",
        "K(o) is the expectation given F at the outcome o: a regular conditional law. It looks "
        "only at the outcomes that F does not tell from o, and P is its mean.",
        wording=Wording("$@K$ is $@P$ given $@F$", standard=True),
    ),
    Definition(
        "SubGaussian",
        """fun P in fn, X in vec, v: Integrable(P, X) and forall c:
            Integrable(P, fun o: exp(c*X(o))) and P(fun o: exp(c*X(o))) <= exp(c*P(X) + c^2*v/2)""",
        "X less its mean is sub-Gaussian, with the variance proxy v.",
        wording=Wording(
            "$@X$ is sub-Gaussian under $@P$ with variance proxy $@v$",
            sequences=("X",),
            standard=True,
        ),
    ),
    Definition(
        "Gaussian",
        """fun P in fn, X in vec, m v: v >= 0 and P(X) = m
            and (forall c: P(fun o: exp(c*X(o))) = exp(c*m + c^2*v/2))
            and (forall k in nat: Integrable(P, fun o: (X(o) - m)^(k + 1)) and
                P(fun o: (X(o) - m)^(k + 2)) = (k + 1)*v*P(fun o: (X(o) - m)^k))
            and P(fun o: abs(X(o) - m)) = sqrt(2*v/pi)
            and (forall c: 2*c*v < 1 implies
                P(fun o: exp(c*(X(o) - m)^2)) = 1/sqrt(1 - 2*c*v))
            and (forall t: v > 0 implies P(fun o: if X(o) = t then 1 else 0) = 0 and
                P(fun o: if X(o) >= t then 1 else 0) = erfc((t - m)/sqrt(2*v))/2)""",
        "X is normal with mean m and variance v: it has the moments, the moment generating "
        "functions and the tails of that law.",
        wording=Wording(
            r"$@X \sim \mathcal{N}(@m, @v)$ under $@P$", sequences=("X",), standard=True
        ),
    ),
    Definition(
        "Uniform",
        """fun P in fn, X in vec, a b: a < b and (forall o: a <= X(o) <= b)
            and (forall k in nat: k >= 1 implies
                P(fun o: X(o)^k) = (b^(k + 1) - a^(k + 1))/((k + 1)*(b - a)))
            and (forall c: c != 0 implies
                P(fun o: exp(c*X(o))) = (exp(c*b) - exp(c*a))/(c*(b - a)))
            and (forall t: a <= t <= b implies P(fun o: if X(o) = t then 1 else 0) = 0 and
                P(fun o: if X(o) >= t then 1 else 0) = (b - t)/(b - a))""",
        "X is uniform on the interval from a to b: it has the moments, the moment generating "
        "function and the tails of that law.",
        wording=Wording(
            "$@X$ is uniform on $[@a, @b]$ under $@P$", sequences=("X",), standard=True
        ),
    ),
    Fact(
        "laws-exist",
        """forall m v a b kind in vec: (forall t: v(t) >= 0 and a(t) < b(t)) implies
            exists P in fn, Z in seq: Expectation(P) and forall t in nat:
            Independent(P, fun o r: forall s in 0..t - 1: Z(s, r) = Z(s, o),
                fun o r: Z(t, r) = Z(t, o))
            and (kind(t) = 0 implies Gaussian(P, Z(t), m(t), v(t)))
            and (kind(t) != 0 implies Uniform(P, Z(t), a(t), b(t)))""",
        "There are independent variables with any given normal and uniform laws. The Hahn-Banach "
        "theorem, in Kantorovich's form for positive functionals, extends each integral to all "
        "the functions that an integrable one dominates. Iterate these integrals, extend once "
        "more, and number the sequences of values by the reals. Aliprantis and Border, Infinite "
        "Dimensional Analysis, has the theorem. The book was not opened for its number.",
    ),
]
