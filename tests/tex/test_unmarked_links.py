"""A paper with no markup is cut into clean links, each at the line of its relation sign."""

import gzip
import io
import tarfile
import zipfile

import pytest

from omd_verify import InputError
from omd_verify.audit.load import load
from omd_verify.audit.proofreading.steps import Step
from omd_verify.audit.tex import archives
from omd_verify.notation import to_text

MAIN = "\\documentclass{article}\n%s\n\\begin{document}\n%s\n\\end{document}\n"


@pytest.fixture
def read(tmp_path):
    def read(body, preamble="", **options):
        (tmp_path / "main.tex").write_text(MAIN % (preamble, body), encoding="utf-8")
        return load([tmp_path / "main.tex"], **options)[0].claims

    return read


def texts(claims):
    return [claim.subject.text.replace(" ", "") for claim in claims]


@pytest.mark.parametrize(
    ("body", "links"),
    [
        (r"\begin{align} a &\le b \nonumber \\ &= c \label{x}. \end{align}", r"a\leb b=c"),
        (r"\begin{eqnarray*} a &<& b \\[2mm] && + c \\ &=& d \end{eqnarray*}", "a<b+c b+c=d"),
        (r"\[ a \overset{(a)}{<} b \stackrel{\text{Jensen}}{>} c \]", "a<b b>c"),
        (r"\[ a < 2 \underbrace{b + c}_{< 1} - \textcolor{red}{d} \]", "a<2(b+c)-d b+c<1"),
        (r"\[ a < \underbrace{b + c}_{T_1} + \underbrace{d}_{:= u} \]", "a<b+c+d T_1=b+c u=d"),
        (r"\[ \forall a, \quad |a| < b + 1 \]", "|a|<b+1"),
        (r"\[ \forall a, b > 0 : a + b > c \]", "a+b>c"),
        (r"\begin{align} (i) \qquad & a < b \end{align}", "a<b"),
        (r"\let\s\section \[ a < b \] \s{Two} \[ < c \]", "a<b <c"),
        (r"\begin{align} a &< b \\ \intertext{We use $c < d$.} &< e \end{align}", "a<b b<e"),
        (r"\begin{align} a &< b \\ &\vdots \\ &< e \end{align}", "a<b b<e"),
        (r"\[ E[a \lvert b] < c < d \]", "E[a|b]<c c<d"),
        (r"\[ A := \; (a < b) \]", "A=(a<b)"),
        (r"\[ a < b + c \quad w.p. \; 1/2 \]", "a<b+c"),
        (r"\begin{align} a &< b \intertext{We use $c < d$.} c &< e \end{align}", "a<b c<e"),
        (
            r"\begin{align} &\min f \text{ s.t. } a < b \\ & c < d + e + f \end{align}",
            "a<b c<d+e+f",
        ),
        (r"\[ a < \dots < b \]", "a<b"),
        (r"\[ \text{Let } a = \mathchoice{b}{b}{b}{b} + c + d \]", "a=b+c+d"),
        (r"\def\up#1#2{\raisebox{1pt}{$#1#2$}} \[ a^{\mathpalette\up{T}} < b \]", "a^{T}<b"),
        (r"\[ a < 2.(b + c) \]", r"a<2\cdot(b+c)"),
        (r"\begin{align} a &< b && \text{$f$ is concave} \\ &< c \end{align}", "a<b b<c"),
        (r"\[ 1 < 2 \] \begin{align} \text{the sum} &< c \end{align}", r"1<2 \text{thesum}<c"),
        (r"\[ 1 < 2 \] The sum is $a + b$ \begin{align} &< c \end{align}", "1<2 a+b<c"),
        (r"\begin{proof} Over all $b > 0$, \[ a + 1 < c. \] \end{proof}", "a+1<c"),
        (r"\[ a < b - \underbrace{c + d}_{I} + {\color{blue} e} \]", "a<b-(c+d)+{e}"),
        (
            r"\begin{align*} a &< b && \text{(by Lemma 2)} \\ &< c \tag{since} \end{align*}",
            "a<b b<c",
        ),
        (r"\begin{align*} a &< b \\ (\text{convexity}) &< c \quad (\star) \end{align*}", "a<b b<c"),
        (r"\begin{align*} a &< b & c &< d + 1 \end{align*}", "a<b c<d+1"),
        (r"\[ \Pr(X < 1) < \sum_{i=1}^n \{x : x > 0\} \]", r"\Pr(X<1)<\sum_{i=1}^n\{x:x>0\}"),
        (r"\[ a < \eqref{x} + b \]", r"a<\eqref{x}+b"),
        (r"\[ a < \text{first term} + b \]", r"a<\text{firstterm}+b"),
        (r"\begin{gather} a < b \\ \text{the sum} < c \end{gather}", r"a<b \text{thesum}<c"),
        (r"\[ a < \underbrace{b}_{1} + \underbrace{c } + d \]", "a<b+c+d"),
        (r"\[ a + 1 < b \implies a < b \]", "a+1<b a<b"),
        (r"\begin{multline} a < \left( b \right. \\ \left. + c \right) \end{multline}", None),
        (r"\[ \left\{\begin{array}{l} a < b + 1 \\ c < d + 1 \end{array}\right. \]", "a<b+1 c<d+1"),
        (r"\[ a < \begin{cases} 1 & x > 0 \\ 2 & \text{else} \end{cases} \]", None),
        (r"\[ a_1 + \dots + a_n < \unknown \]", r"a_1+\dots+a_n<\unknown"),
        (r"\begin{proof} So $a + 1 < b$, and \ensuremath{c + 1 < d}. \end{proof}", "a+1<b c+1<d"),
        (r"\begin{mystery}\input{missing} \[ a < b \] \end{mystery}", "a<b"),
    ],
)
def test_links_are_clean(read, body, links):
    found = texts(read(body))
    assert found == links.split() if links else len(found) == 1


@pytest.mark.parametrize(
    "preamble",
    [
        r"\newenvironment{eq}{\begin{equation}}{\end{equation}}",
        r"\newenvironment{eq}{\[\begin{aligned}}{\end{aligned}\]}",
        r"\newenvironment{eq}{\align}{\endalign}",
        r"\NewEnviron{eq}{\begin{align}\begin{split}\BODY\end{split}\end{align}}",
    ],
)
def test_displays_in_own_environments(read, preamble):
    claims = read(
        "\\begin{eq} a\n< b\n< \\half \\end{eq}", preamble + r"\def\half{\ensuremath{1/2}}"
    )
    assert texts(claims) == ["a<b", "b<1/2"]
    assert [claim.source.line for claim in claims] == [5, 6]


def test_a_remark_is_a_reason_and_a_condition_a_premise(read):
    first, second = read(
        r"""\begin{equation} p + 1 < q \label{eq:p} \end{equation}
        \[ p x < q x \quad \text{for } x > 0 \tag{by \eqref{eq:p}} \]"""
    )
    premises = {x.text: x for x in second.subject.premises}
    assert premises["p + 1 < q"].is_cited and premises["p + 1 < q"].claim == first.id
    assert premises["x > 0"].kind == "hypothesis"


THEOREM = r"""\begin{lemma}\label{lem:one} Let $x > 1$. Then \[ x^3 > x. \] \end{lemma}
\begin{proof} \begin{align} x^3 &> x^2 \label{eq:cube} \\ &> x \label{b}\\ &> x - 1. \end{align}
Again $x^2 > x$. \end{proof}"""


def test_ids_survive_edits_elsewhere(read):
    claims = read(THEOREM)
    assert [claim.role for claim in claims] == ["statement", *["step"] * 4]
    ids = [claim.id for claim in claims]
    assert ids[:2] == ["main/lem:one", "main/lem:one/eq:cube"] and len(set(ids)) == 5
    edited = THEOREM.replace(r"\begin{proof}", "\\begin{proof}\n\\[ x + 1 > 0 \\]\n")
    assert set(ids) < {claim.id for claim in read("\\[ 1 < 2 \\]\n\\section{New}\n" + edited)}


def test_a_chapter_takes_the_macros_and_results_of_its_main_file(tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "main.tex").write_text(MAIN % (r"\def\c{3}", THEOREM + r"\input{parts/two}"))
    (tmp_path / "parts/two.tex").write_text(r"By Lemma \ref{lem:one}, \[ \c^3 > \c. \]")
    (claim,) = load([tmp_path / "parts/two.tex"])[0].claims
    assert texts([claim]) == ["3^3>3"]
    assert [x.text for x in claim.subject.premises] == ["x^3 > x"]
    assert [len(x.claims) for x in load([tmp_path])] == [6]


def test_marks_and_declarations(read, tmp_path):
    body = "% omd: assume x > 1\n\\[ x^2 > x \\]\n%s\n\\[ x^3 > x \\]"
    body = body.replace("% omd", "%% omd")
    unmarked = read(body % "")
    assert [x.text for x in unmarked[0].subject.premises] == ["x > 1"]
    assert [isinstance(x.subject, Step) for x in read(body % "% omd: check")] == [False]
    both = read(body % "% omd: check", everything=True)
    assert sorted(isinstance(x.subject, Step) for x in both) == [False, True]
    (side := tmp_path / "side.txt").write_text("% omd: let c = 2\n")
    (claim,) = read(r"\[ c + 1 < 4 \]", declarations=side)
    assert [(x.text, x.source.file) for x in claim.subject.premises] == [("c = 2", side)]
    side.write_text("% omd: check\n")
    with pytest.raises(InputError, match="only `assume` and `let`"):
        read(r"\[ c + 1 < 4 \]", declarations=side)


def pack(path, files):
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w") as archive:
            for name, text in files.items():
                archive.writestr(name, text)
        return path
    with tarfile.open(path, "w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    return path


@pytest.mark.parametrize("name", ["paper.tar.gz", "paper.zip"])
def test_archives(tmp_path, name, monkeypatch):
    (outside := tmp_path / "outside.tex").write_text(r"\[ 2 < 1 \]")
    body = rf"\input{{sub/a}} \input{{{outside.as_posix()}}}"
    path = pack(tmp_path / name, {"ms.tex": MAIN % ("", body), "sub/a.tex": "\n\\[ 1 < 2 \\]"})
    (selection,) = load([path])
    assert selection.paper.id == "paper" and list(selection.paper.sources) == [path]
    assert [(x.source.file, x.source.line) for x in selection.claims] == [(path / "sub/a.tex", 2)]
    monkeypatch.setattr(archives, "MAX_KEPT", 20)
    with pytest.raises(InputError, match="may hold at most"):
        load([path])
    with pytest.raises(InputError, match="outside its folder"):
        load([pack(path, {"../escaped.tex": "x"})])
    path.write_bytes(b"not an archive")
    with pytest.raises(InputError, match="cannot unpack"):
        load([path])


@pytest.mark.parametrize("method", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_zip_that_cannot_be_inflated_by_parts_is_refused(tmp_path, method):
    with zipfile.ZipFile(path := tmp_path / "paper.zip", "w", method) as archive:
        archive.writestr("main.tex", THEOREM)
    with pytest.raises(InputError, match="neither stored nor deflated"):
        load([path])


def test_a_paper_of_one_compressed_file(tmp_path):
    (path := tmp_path / "2401.00001.gz").write_bytes(gzip.compress(THEOREM.encode()))
    assert len(load([path])[0].claims) == 5


def test_a_marked_display_is_given_another_by_its_label(read):
    body = r"""\begin{align} a &\le b \label{one} \\ c &\le 2 \label{two} \end{align}
    % omd: given \eqref{LABEL}, b \le \one
    \[ a \le 1 \]"""
    (claim,) = read(body.replace("LABEL", "one"), r"\def\one{1}")
    assert to_text(claim.subject.statement) == "a <= 1 given a <= b and b <= 1"
    (claim,) = read(body.replace("LABEL", "two"), r"\def\one{1}")
    assert "a <= b" not in to_text(claim.subject.statement)
    with pytest.raises(InputError, match="has the label `three`"):
        read(body.replace("LABEL", "three"))
