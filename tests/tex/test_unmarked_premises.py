"""What a link of an unmarked paper may rest on, and above all what it may not."""

import pytest

from omd_verify.audit.load import load

LAST = r"\[ x + y + f(x_t) < 9 \]"  # shares a symbol with each premise below


@pytest.fixture
def steps(tmp_path):
    def steps(text):
        for short, name in (("T", "theorem"), ("P", "proof"), ("A", "assumption")):
            text = text.replace(f"<{short}>", rf"\begin{{{name}}} ")
            text = text.replace(f"</{short}>", rf" \end{{{name}}} ")
        (tmp_path / "paper.tex").write_text(text.replace("LAST", LAST), encoding="utf-8")
        return {x.subject.text: x.subject for x in load([tmp_path / "paper.tex"])[0].claims}

    return steps


@pytest.fixture
def last(steps):
    return lambda text: steps(text)[LAST[3:-3]]


def outright(step):
    return {x.text for x in step.premises if not x.provided}


def proof(body, statement="Then $z^2 > 0$."):
    return f"<T>{statement}</T><P>{body}</P>"


ALGORITHM = r"""\begin{algorithm}\label{%s}\begin{algorithmic} \For{$t = 1, \dots, T$}
\State $x_{t+1} \gets %s$ \EndFor \end{algorithmic}\end{algorithm}"""


@pytest.mark.parametrize(
    ("text", "premises"),
    [
        (
            proof("LAST", "Let $f$ be an $L$-smooth convex function. Then $z > 1$."),
            "f is L-smooth;f is convex",
        ),
        (
            proof("LAST", r"Suppose $f$ has $L$-Lipschitz gradient and $x \ge 1$. Then $z > 1$."),
            r"f is L-smooth;x \ge 1",
        ),
        (proof("LAST", "If $0 < x < 1$, then $z > 1$, where $y = 2x$."), "0 < x;x < 1;y = 2x"),
        (
            proof("LAST", "For any positive integer $x$, we have $z > 1$."),
            r"x \in \mathbb{Z};x \ge 1",
        ),
        (
            proof("Let $x$ be a positive definite matrix, and let $y$ be a random variable. LAST"),
            r"x \succ 0;y random",
        ),
        (proof("We have LAST where $y := x^2$."), "y = x^2"),
        (proof("We have LAST since $x < 1$."), "x < 1"),
        (proof("Since $x + y < 1$, we have LAST"), "x + y < 1"),
        (proof(r"\[ x < y + 1 = 2y \le 3 \] Hence LAST"), "x < y + 1;x < 3"),
        (proof("Case 1: $x > 0$. Then LAST"), "x > 0"),
        (proof("Suppose for contradiction that $x > y$. Then LAST"), "x > y"),
        ("<A>$f$ is convex.</A>" + proof("LAST"), "f is convex"),
        (proof(r"Let $x$ be a $d \times d$ matrix. LAST"), r"x \in \mathbb{R}^{d \times d}"),
        (
            r"\begin{restatable}{theorem}{main} Let $x > 1$. Then $z > 1$. \end{restatable}"
            r"<T>Then $w > 1$.</T> \section{Proofs} \main* <P>LAST</P>",
            "x > 1",
        ),
        (
            r"<A>\label{a} $f$ is convex.</A>"
            + proof("LAST", r"Under Assumption \ref{a}, $z > 1$."),
            "f is convex",
        ),
        (ALGORITHM % ("a", "x_t / 2") + r"\section{Analysis}" + proof("LAST"), "x_{t+1} = x_t / 2"),
        (
            r"<T>\label{t} Let $x > 1$. Then $z > 1$.</T><T>Then $w > 1$.</T>\appendix"
            r" \begin{proof}[Proof of Theorem \ref{t}] LAST </P>",
            "x > 1",
        ),
        (
            r"<T>\label{t} Let $x > 1$. Then $z > 1$.</T>"
            + proof("LAST", r"Under the assumptions of Theorem \ref{t}, $w > 1$."),
            "x > 1",
        ),
        (r"<T>Let $x > 1$. Then $z > 1$.</T> \textbf{Proof.} We have LAST", "x > 1"),
        (proof(r"{\bf First,} LAST", "Let $x > 1$. Then $z > 1$."), "x > 1"),
        (
            r"<T>\label{t} Let $x > 1$. Then $z > 1$.</T>" + proof(r"(Theorem \ref{t}) LAST"),
            "x > 1",
        ),
    ],
)
def test_premises_are_found(last, text, premises):
    assert outright(last(text)) >= set(premises.split(";"))


@pytest.mark.parametrize(
    "text",
    [
        proof("LAST", "Then $x > y$."),
        proof("LAST", "For any $z > 0$, $x > y$."),
        proof("LAST", "If $z > 0$, then $x > y$ and $z > 1$."),
        proof("LAST", r"Assuming that Assumption 1 holds, we have \[ x > y. \]"),
        proof("LAST", "$z > 1$ if and only if $x > y$."),
        proof("LAST", "$x > y$ if and only if $z > 1$."),
        proof("LAST", "If $x > y$, then $z > 1$. If $x < y$, then $z < 1$."),
        proof(
            r"To get \eqref{e}, note that LAST",
            r"Then \begin{equation} x > y \label{e} \end{equation}",
        ),
        proof(r"By \eqref{e}, LAST Next, \begin{equation} x > y \label{e} \end{equation}"),
        proof("We claim that $x > y$. Indeed, LAST"),
        proof("It suffices to show that $x > y$. Now LAST"),
        proof("We want to show that if $z > 1$, then $x > y$. Now LAST"),
        proof("Case 1: $x > y$. Then $z > 0$. Case 2: $x < y$. Then LAST"),
        proof("Case 1: $z > 0$. Then $x > y$. Case 2: $z < 0$. Then LAST"),
        proof(r"\begin{itemize} \item Suppose $x > y$. \item We have LAST \end{itemize}"),
        proof("Suppose $x > y$. Then $z > 0$, a contradiction. Hence LAST"),
        proof("Suppose $x > y$. Then $z > 0$. Otherwise, LAST"),
        proof("Suppose $x > y$. Then $z > 0$. Now suppose $z < 0$. Then LAST"),
        proof("If $x > y$, the claim is trivial. Now LAST"),
        proof("If $z = 0$, $x > y$. In general, LAST"),
        proof(r"With probability $1 - \delta$, \[ x > y. \] Hence LAST"),
        proof("For large enough $n$, $x > y$. Hence LAST"),
        proof("There is a constant $y$ such that $x > y$. Hence LAST"),
        proof("Let $A$ be the event that $z > 0$ and $x > y$. Then LAST"),
        proof("Let $S$ be the set of rounds $t$ with $x > y$. Then LAST"),
        proof("We bound the probability that $x > y$. We have LAST"),
        proof("To see that $x > y$, note that LAST"),
        proof("There is no $y$ such that $x > y$. So LAST"),
        proof("There are two cases: $x > y$ and $x < y$. In the second, LAST"),
        proof("The constraint $x > y$ is dropped. So LAST"),
        proof("If the arm is pulled, then $x > y$. Otherwise, LAST"),
        proof("Consider the case $x > y$ first. Then $z > 0$. For the remaining values, LAST"),
        "Previous work assumes that $x > y$. " + proof("LAST"),
        proof(r"On $E$, \[ x > y. \] Hence LAST"),
        proof("Either $x > y$ or $z > 0$. Hence LAST"),
        proof(r"\[ x > y \iff z > 0. \] Hence LAST"),
        proof("Let $y = 1$. Then $x > y$. Now let $y = 2$. Then LAST"),
        proof("Then $x > y$.") + proof("LAST"),
        proof("Then $z > 0$.", "Let $x > y$. Then $z > 1$.") + proof("LAST"),
        r"<T>\label{t} Let $x > y$. Then $z > 1$.</T>" + proof(r"By Theorem \ref{t}, LAST"),
        r"<T>\label{t} Then $x > y$.</T>" + proof(r"Recall Theorem \ref{t}. LAST", "Then $x > y$."),
        r"<T>\label{a} Then $z > 1$.</T><P>By \ref{b}, LAST</P>"
        r"<T>\label{b} Then $x > y$.</T><P>By \ref{a}.</P>",
        r"<A>\label{a} $x > y$.</A>" + proof("", r"Under \ref{a}, $w > 1$.") + proof("LAST"),
        "For example, let $x > y$.\n\n" + proof("LAST"),
        "\\section{A}\n% omd: assume x > y\n\\section{B}" + proof("LAST"),
        "% omd: assume x > y\n% omd: reset\n" + proof("LAST"),
        proof("LAST", "$x > y$ and $z > 1$."),
        "A pair is called good if $x > y$. " + proof("LAST"),
        r"Let $x > y$. \section{Other}" + proof("LAST"),
        "Let $x > y$." + proof("LAST", "For all $x$ and $y$, we have $z > 1$."),
    ],
)
def test_what_is_never_assumed(last, text):
    assert "x > y" not in outright(last(text))


def test_a_definition_ends_where_its_symbol_is_redefined(last):
    assert outright(last(proof("Let $y = 1$. Now set $y = 2$. Then LAST"))) == {"y = 2"}
    both = ALGORITHM % ("a", "x_t / 2") + ALGORITHM % ("b", "x_t / 3")
    assert outright(last(both + proof("LAST"))) == {"x_{t+1} = x_t / 3"}
    cited = proof("LAST", r"Algorithm \ref{a} satisfies \[ z > 1. \]")
    assert outright(last(both + cited)) == {"x_{t+1} = x_t / 2"}


@pytest.mark.parametrize(
    ("text", "general"),
    [
        (proof(r"We have \[ x_t < 1. \] So LAST"), {"t"}),
        (proof("LAST", "Suppose that $x_t < 1$. Then $z > 1$."), {"t"}),
        (proof("LAST", "If $x_t < 1$ for all $t$, then $x_{t+1} < 2$."), {"t"}),
        (proof("LAST", "Suppose that $x_t < 1$. Then $x_{t+1} < 1$."), set()),
        (proof("We use induction. Suppose that $x_t < 1$. Then LAST"), set()),
        (proof("Assume that the claim holds for $t$. Then $x_t < 1$. So LAST"), set()),
        (proof("Let $t$ be the first bad round. Then $x_t < 1$. So LAST"), set()),
    ],
)
def test_generality(last, text, general):
    assert [x.general for x in last(text).premises if x.text == "x_t < 1"] == [general]


def test_a_definition_is_not_general_in_what_its_value_depends_on(last):
    for value, general in (("x + 1", {"x"}), ("x + y", set()), ("x - x^+", set()), ("0", set())):
        step = last(proof(f"Let $y = 2x$ and $f(x) = {value}$. Then LAST"))
        assert [x.general for x in step.premises if x.text.startswith("f")] == [general]


def test_a_cited_result_keeps_its_hypotheses(last):
    lemma = r"<T>\label{t} For any $a > 1$, if $b > a$, then $b^2 > a$.</T>"
    (result,) = last(lemma + proof(r"By \cref{t}, LAST")).premises
    assert (result.kind, result.is_cited, result.claim) == ("result", True, "paper/t")
    assert (result.general, set(result.provided)) == ({"a", "b"}, {"a > 1", "b > a"})


def test_a_conclusion_does_not_follow_from_a_special_case(steps):
    found = steps(proof("Take $x = 2$. Then $x^2 > x + 1$.", "For all $x > 0$, $x^2 > x$."))
    assert outright(found["x^2 > x"]) == {"x > 0"}
    case = "Let $u = x - 1$. Suppose $u > 0$. Then $x^2 > x + u$."
    assert outright(steps(proof(case, "For all $x > 0$, $x^2 > x$."))["x^2 > x"]) == {
        "x > 0",
        "u = x - 1",
    }
    found = steps(proof("Let $u = x - 1$. Then $x^2 > x + u$.", "For all $x > 1$, $x^2 > x$."))
    assert "x^2 > x + u" in {x.text for x in found["x^2 > x"].premises}


def test_only_definitions_and_hypotheses_are_assumed(steps):
    found = steps(
        proof(
            r"""Let \[ u := x^2 + 1 > 0. \] Taking $y = u + x + z$, \[ y + 1 > x. \]
            Let $w = x + y + z$: \[ w \le 3 + x + y + z. \]
            We can write \[ y = x^2 + x + 1 + z. \]""",
            r"Suppose that \[ x + z > 1. \] Then \[ z + 1 > 0. \]",
        )
    )
    assumed = {text for text, step in found.items() if step.is_assumed}
    assert assumed == {"x + z > 1", "u = x^2 + 1", "y = u + x + z", "w = x + y + z"}


@pytest.mark.parametrize(
    ("text", "gap"),
    [
        (proof("LAST", "Let $f$ be a self-concordant barrier. Then $z > 1$."), "self-concordant"),
        (proof("LAST", "Let $f$ be a function that is not convex. Then $z > 1$."), "not convex"),
        (proof(r"By \eqref{nowhere}, LAST"), "nowhere"),
        (proof(r"By \cite{book}, LAST"), "citation"),
        (proof("By smoothness, LAST"), "smoothness"),
        (proof(r"With high probability, \[ x < 1. \] So LAST"), "x < 1"),
    ],
)
def test_gaps(last, text, gap):
    step = last(text)
    assert any(gap in x for x in step.gaps) and not step.premises


def test_a_plain_proof_has_no_gap(last):
    step = last("<T>Let $f$ be $L$-smooth with $L > 0$. Then LAST</T>")
    assert outright(step) == {"f is L-smooth", "L > 0"} and not step.gaps
    assert not last(proof("By convexity, LAST", "Let $f$ be a convex function. Then $z > 1$.")).gaps


@pytest.mark.parametrize("words", ["With probability $0.9$,", "We want to show", "For some $y$,"])
def test_what_does_not_always_hold_is_unread(last, words):
    assert last(proof(f"{words} LAST")).unread and not last(proof("We have LAST")).unread


@pytest.mark.parametrize(
    ("text", "premises"),
    [
        ("<P>First let $x > 1$. Then $x^2 > x$. Now let $x < 0$. Then LAST</P>", "x < 0"),
        (r"Let $x \in [0,1]$. Then \[ x^2 \le x. \] Now let $x \in [2,3]$. LAST", r"x \in [2,3]"),
        ("<P>Suppose $x > y$. Then $z < 0$, contradicting our assumption. Hence LAST</P>", ""),
        ("<P>Assume that $x > y$. Then $z < 0$, which violates the hypothesis. So LAST</P>", ""),
        ("We do not assume that $x > y$. We have LAST", ""),
        ("<T>Without assuming $x > y$, we have LAST</T>", ""),
        ("<T>We have LAST even if $x > y$.</T>", ""),
        ("<T>Let $x > 1$ or $y > 1$. Then LAST</T>", ""),
        ("<T>(i) Suppose $x>1$. Then $z>1$. (ii) Suppose $y>1$. Then LAST</T>", "y > 1"),
        ("<P>For $x > 1$ we have $x^2 > x$. Similarly for $x < 0$. Thus LAST</P>", ""),
        ("<P>Let $y=1$. Then $x>y$ and so $x>1$. Now let $y=2$. LAST</P>", "y = 2"),
        ("<P>Let $x=2$. Then $y>x$. Let $x$ be arbitrary. LAST</P>", ""),
        (
            r"<T>Let $x<0$. Then $z>1$.</T>\begin{lemma}Let $x>1$. Then $w>1$.\end{lemma}"
            r"\begin{proof}[Proof of Theorem 1] LAST</P>",
            "x < 0",
        ),
    ],
)
def test_what_is_withdrawn_denied_or_one_of_two_is_no_premise(last, text, premises):
    assert outright(last(text)) == {premises} - {""}


def test_a_hypothesis_for_some_index_is_not_for_all(last):
    (premise,) = last(proof("LAST", "Suppose $x_t < 1$ for some $t$. Then $z > 1$.")).premises
    assert not premise.general


@pytest.mark.parametrize(
    ("words", "text"),
    [("Since $x$ is positive,", "x > 0"), ("By convexity of $f$,", "f is convex")],
)
def test_what_a_proof_asserts_in_words_is_an_unchecked_line(last, words, text):
    (premise,) = last(proof(f"{words} LAST")).premises
    assert (premise.text, premise.kind, premise.claim) == (text, "line", "")
    stated = "Let $x > 0$, and let $f$ be convex. Then $z > 1$."
    assert {x.kind for x in last(proof(f"{words} LAST", stated)).premises} == {"hypothesis"}


@pytest.mark.parametrize(
    ("text", "premises"),
    [
        ("Let $y = 1$ in the convex case. In the nonconvex case, LAST", ""),
        ("<P>Let $y = 1$ in the convex case. In the other case, LAST</P>", ""),
        ("<P>Let $y = 1$ in the convex case. Then LAST</P>", "y = 1"),
        ("<P>Let $y = 1$ in the convex case and $y = 2$ in the smooth case. Then LAST</P>", ""),
        ("<P>Let $x>0$ be such that $y>1$, if it exists. If there is none, LAST</P>", ""),
        ("<P>Let $y > 1$. Then $y^2 > y$. Set $y = x$. Then LAST</P>", "y = x"),
        ("<P>Let $y$ be a root. Then $y^2 > 2$. Set $y = x$. Then LAST</P>", "y = x"),
        ("<P>LAST by substituting $y := x$, we are done.</P>", ""),
        ("<P>Put $x = w$ and $y = x$. Then LAST</P>", "x = w"),
        ("<P>The case $x > y$ is symmetric, and we have LAST</P>", ""),
        ("<P>Or it is small, in which case $x = 0$. Either way, LAST</P>", ""),
        ("<T>Let $x$ be a matrix with positive entries. Then LAST</T>", "x is a matrix"),
        ("<T>Let $x$ be a root of a convex function. Then LAST</T>", ""),
        ("<T>The method with the rule above, for its iterate $w$, satisfies LAST</T>", ""),
        (r"<T>If $z > 1$, $x + y < z w$, and $y > 0$, then LAST</T>", "z > 1;x + y < z w;y > 0"),
        (
            r"<P>For all $t$ the sum can be written as \[ x + y < z + w. \] So LAST</P>",
            "x + y < z + w",
        ),
        (r"<P>We get LAST This is achieved by setting $y = x^2$.</P>", "y = x^2"),
        ("<P>There exists $y$ such that $x + 1 > y^2$. Hence LAST</P>", "x + 1 > y^2"),
        ("<T>Let $y$ be $g(x)$, and let $x$ be the step size. Then LAST</T>", "y = g(x);x > 0"),
        ("<T>Assume $x > 1$. LAST</T>", "x > 1"),
        ("<T>Then after $y = 2x$ steps, LAST</T>", "y = 2x"),
        (
            r"<T>Let $f$ be a function that attains its minimum at $w \in K$. Then LAST</T>",
            "w minimises f;w \\in K",
        ),
        ("<T>Let $x > 1$. Then $z > 1$. <P>LAST</P></T>", "x > 1"),
        (r"<T>Then it is private for \[ y = 2x. \]</T><P>LAST</P>", "y = 2x"),
        ("<P>For $t = 1$, $x_t = 0$. Assume that it holds for $t$. Then LAST</P>", ""),
        ("<P>Without convexity of $f$, LAST</P>", ""),
        (r"\section{Related work} They let $x_{t+1} = 2x_t$. \section{Ours} <T>Then LAST</T>", ""),
        ("<P>Taking $y = 0$ gives $z < 1$. Similarly, LAST</P>", ""),
        ("<P>Take $y = 0$. Then LAST</P>", "y = 0"),
        ("<P>Recall that $1 - x < e^{-x}$ for all $x > 0$. So LAST</P>", ""),
        ("<P>For any $x > 0$ we have $x + 2 > x^{1/2}$. Apply this to get LAST</P>", ""),
        ("<P>First, assume $x > 0$. Then $z > 0$. Second, we have LAST</P>", ""),
        (proof("LAST", "Then $z > x$. Setting $x = 1$, we get $z > 1$."), ""),
        (r"\begin{definition} A norm has $|x| = 0$ iff $x = 0$. \end{definition} LAST", ""),
        ("<T>Suppose that $x$ is at most $2y$. Then LAST</T>", r"x \le 2y"),
        ("<T>Suppose that $x$ is at most $2$ times $y$. Then LAST</T>", ""),
        (r"<T>Let $x \stackrel{d}{=} y$. Then LAST</T>", ""),
        (r"<P>\[ x + 1 \overset{\text{w.h.p.}}{<} y + z \] So LAST</P>", ""),
        (r"<P>\[ x + 1 \overset{(d)}{<} y + z \] So LAST</P>", "x + 1 < y + z"),
        ("<T>Let $x$ be the minimizer of $f$. Then LAST</T>", "x minimises f"),
        ("<T>Let $x$ be a local minimizer of $f$. Then LAST</T>", ""),
        ("<T>Let $x$ be the minimizer of $f$ over the simplex. Then LAST</T>", ""),
        ("<T>Let $x$ be the minimizer of $f$ subject to $g(x) = 0$. Then LAST</T>", "g(x) = 0"),
        ("<T>Let $x$ be the minimizer of $f$ such that $g(x) = 0$. Then LAST</T>", "g(x) = 0"),
        ("<T>Let $f$ be $L$-smooth relative to $h$. Then LAST</T>", ""),
        ("<T>Let $f$ be convex in its first argument. Then LAST</T>", ""),
        ("<T>Let $f$ be a convex function with bounded gradients. Then LAST</T>", "f is convex"),
        (
            r"Let $\|\cdot\|$ be an arbitrary norm. \section{A} <P>LAST</P>",
            r"\|\cdot\| is any norm",
        ),
        (r"Fix a norm $\lVert\cdot\rVert$. <P>LAST</P>", r"\|\cdot\| is any norm"),
        (r"<P>LAST So \[ \|g\|_* < 1. \]</P>", r"\|\cdot\| is any norm"),
        (
            r"Let $\|\cdot\|$ be any norm. Now let $\|\cdot\|$ be the Euclidean norm. LAST",
            r"\|\cdot\| is the Euclidean norm",
        ),
        ("<P>LAST The bound in the last line follows from the case where $x_t = y$.</P>", ""),
        (r"Let $\|\cdot\|_1$ be the sum norm. LAST", ""),
        ("<T>Let $f$ be weakly convex. Then LAST</T>", ""),
        ("<T>Let $f$ be a convex combination of the losses. Then LAST</T>", ""),
        ("<T>Let $f$ have a $c$-Lipschitz Hessian. Then LAST</T>", ""),
        ("<T>Let $x$ be a $c$-approximate minimizer of $f$. Then LAST</T>", ""),
        (r"<T>Let $x = \arg\min_u f(u)$ subject to $u \in K$. Then LAST</T>", ""),
        (r"<T>Let $x = \min_u f(u)$, where the minimum is over $K$. Then LAST</T>", ""),
        ("<T>Let $x$ be a complex number. Then LAST</T>", r"x \in \mathbb{C}"),
        ("<T>Let $x, y$ be sets. Then LAST</T>", "x, y are sets"),
        (r"\begin{definition} Let $\|\cdot\|$ be a norm. \end{definition} LAST", ""),
        (r"Let $f \colon u \mapsto u^2$. <P>LAST</P>", "f(u) = u^2"),
        (r"The residual is $y = 2x + w$. <P>LAST</P>", "y = 2x + w"),
        (
            r"\begin{algorithm} \State $t \gets 0$ \State $x_{t+1} \gets x_t / 2$"
            r"\State $t \gets t + 1$ \end{algorithm} <P>LAST</P>",
            "x_{t+1} = x_t / 2",
        ),
        (
            r"<T>\label{t} Let $f$ be convex. Then $z > 1$.</T>"
            r"<T>Let $f$ be as in Theorem \ref{t}. Then LAST</T>",
            "f is convex",
        ),
    ],
)
def test_just_these_premises(last, text, premises):
    step = last(text)
    found = {x.text for x in step.premises if not x.provided and x.kind != "result"}
    assert found == {*premises.split(";")} - {""} and not (step.is_assumed or step.unread)


def test_a_chain_is_argued_whatever_word_is_left_before_it(steps):
    found = steps(proof(r"Take $w$ such that $w > 0$ \[ x + y = y + x < 2x + y < 3x + y. \]"))
    assert len(found) == 4 and not any(x.is_assumed for x in found.values())


def test_a_rule_of_a_long_course_lasts_through_the_next_section_only(last):
    rule, section = r"\section{A} Let \[ x_{t+1} = x_t / 2. \]", r"\section{B} "
    assert outright(last(rule + section + proof("LAST") + section * 20)) == {"x_{t+1} = x_t / 2"}
    assert not outright(last(rule + section * 2 + proof("LAST") + section * 20))
    assert outright(last(rule + section * 2 + proof("LAST"))) == {"x_{t+1} = x_t / 2"}


def test_a_cited_result_needs_only_what_is_said_of_its_own_symbols(last):
    lemma = r"<T>\label{t} Let $p > 1$. Then $p_1 x > x^2$.</T>"
    step = last(
        ALGORITHM % ("a", "x_t / 2") + lemma + ALGORITHM % ("b", "x_t") + proof(r"By \ref{t}, LAST")
    )
    assert [x.provided for x in step.premises if x.kind == "result"] == [("p > 1",)]


def test_a_bracket_that_is_never_closed_is_reported(steps):
    (step,) = steps(r"\[ f(x, y + 1 < 2 \]").values()
    assert "close each bracket" in step.unread


@pytest.mark.parametrize(
    ("words", "general"), [("Set", {"t"}), ("A bad round is one where", set())]
)
def test_a_value_without_the_index_may_be_for_one_index(last, words, general):
    assert [x.general for x in last(f"{words} $x_t = y$. LAST").premises] == [general]


def test_a_fact_for_all_values_may_reuse_a_letter_of_the_theorem(last):
    step = last(proof("For all $x > 0$, $x^2 + 1 > 2x$. So LAST", "Let $x < 0$. Then $z > 1$."))
    found = {(x.text, *x.general, *x.provided) for x in step.premises}
    assert found == {("x < 0",), ("x^2 + 1 > 2x", "x", "x > 0")}


def test_two_values_of_a_function_are_compared_and_not_defined(steps):
    found = steps(proof(r"With $n$ set to $2$, \[ f(x) = f(y) + x. \] Set \[ g(x) = f(y) + x. \]"))
    assert [found[f"{x}(x) = f(y) + x"].is_assumed for x in "fg"] == [False, True]


def test_a_reason_after_its_link_must_hold_itself(last):
    (after,) = last(proof("We have LAST since $x + y + f(x_t) < 8$.")).premises
    (before,) = last(proof("Since $x + y + f(x_t) < 8$, we have LAST")).premises
    assert after.must_hold and after.is_cited and not before.must_hold


def test_a_reason_is_general_only_in_letters_of_its_own(last):
    (fact,) = last(proof(r"We have LAST where we used $u + x \le e^u + x^2$.")).premises
    assert fact.general == {"u"}


def test_each_link_has_the_reason_that_names_it(steps):
    found = steps(
        r"<T>\label{a} Then $p > 1$.</T><T>\label{b} Then $q > 1$.</T>"
        + proof(
            r"""\[ p + q < 2p + q < 2p + 2q = 2q + 2p \overset{(a)}{<} 9pq, \] where the first
            inequality is by \ref{a}, we used \ref{b} in the second inequality,
            and (a) is \cite{c}."""
        )
    )
    chain = [x for x in found.values() if "p" in x.text and "q" in x.text]
    assert [[y.text for y in x.premises if y.is_cited] for x in chain] == [
        ["p > 1"],
        ["q > 1"],
        [],
        [],
    ]
    assert [any("citation" in y for y in x.gaps) for x in chain] == [False, False, False, True]


def test_a_cited_result_has_no_condition_from_its_proof(last):
    lemma = r"<T>\label{t} If $a > 1$, then $a^2 > a$.</T><P>Let $b = a - 1$. Then $ab > 0$.</P>"
    (result,) = last(lemma + proof(r"By \cref{t}, LAST")).premises
    assert result.provided == ("a > 1",)


@pytest.mark.parametrize(
    ("words", "display", "is_assumed"),
    [
        ("Setting $c = a + b$,", "c^2 = a^2 + b^2", False),
        ("Setting $c = a + b$,", "a < c", False),
        ("Let $c = a + b$ and expand", "c^2 = a^2 + b^2", False),
        ("Let $c = a + b$, and bound it by", "c < a", False),
        ("Define $S = a + b$ and rewrite the bound as", "S = a - b", False),
        ("Let $g(x) = x^3$, whose derivative is", "g'(x) = 2x^2", False),
        ("Assume $a < b$;", "a^2 > b^2", False),
        ("Let $c = a + b$ and", "d = a - b", True),
        ("Let $c > 0$ be given by", "c = a - b", True),
        ("Let $x_0 = 0$ and", "x_{t+1} = x_t + 1", True),
    ],
)
def test_a_display_after_a_definition_is_a_step(steps, words, display, is_assumed):
    assert steps(proof(rf"{words} \[ {display}. \]"))[display].is_assumed == is_assumed


@pytest.mark.parametrize(
    "words",
    ["Case 1: $X < 1$. Then", "If $X < 1$, then", "Suppose $E$ holds, so that $X < 1$. Then"],
)
def test_a_mean_is_not_taken_of_what_holds_in_one_case(steps, words):
    mean, plain = r"\mathbb{E}[X] < 2", "X + Y < 2 + Y"
    assert not steps(proof(rf"{words} \[ {mean}. \]"))[mean].premises
    assert outright(steps(proof(rf"{words} \[ {plain}. \]"))[plain]) == {"X < 1"}
    assert outright(steps(proof(rf"\[ {mean}. \]", "Let $X < 1$. Then $z > 1$."))[mean]) == {
        "X < 1"
    }


@pytest.mark.parametrize(
    "case",
    [
        "Case 1: $X_t = 0$.",
        "Case 1: $i_t = j$. Then $X_t < 1$.",
        r"Suppose the event $\mathcal{E}$ holds, so that $|X_t| < 1$. Then \[ X_t^2 < 1. \]",
    ],
)
def test_nor_is_a_mean_taken_under_an_equation_or_an_event(steps, case):
    mean = r"\mathbb{E}[X_t] < 2"
    assert not [
        x for x in steps(proof(rf"{case} So \[ {mean}. \]"))[mean].premises if "X" in x.text
    ]


@pytest.mark.parametrize(
    "words",
    [
        r"Let $\|\cdot\|$ be a norm on the Euclidean space $E$.",
        r"Let $\|\cdot\|$ be a norm, not necessarily Euclidean.",
        r"Let $\|\cdot\|$ be a (possibly non-Euclidean) norm.",
        r"Let $(X, \|\cdot\|)$ be a Banach space.",
        "Let $X$ be a normed space.",
        r"We write $\|x\|$ for the sup norm of $x$.",
    ],
)
def test_a_norm_that_need_not_be_euclidean(last, words):
    assert r"\|\cdot\| is any norm" in outright(last(words + proof("LAST")))
