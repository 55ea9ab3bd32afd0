"""What the names of variables look like, in both directions.

A name is plain text: `eta_t`, `p'`, `L_star`, `x_hat`, `eta_{t+1}`, `w^{(t)}`. Any other name,
such as `‖g‖` or `f(x_k)`, spells a term that we cannot interpret.
"""

import re

_GREEK_NAMES = """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho
    sigma tau upsilon phi chi psi omega varphi vartheta varrho ell
    Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"""
GREEK = dict(zip(_GREEK_NAMES.split(), "αβγδεζηθικλμνξπρστυϕχψωφϑϱℓΓΔΘΛΞΠΣΥΦΨΩ", strict=True))
# Accents and fonts end a name: `\hat\mu_t` is `mu_hat_t`, and `\mathcal{R}` is `R_cal`.
# With each are its commands in LaTeX and in Typst.
ACCENTS = {
    **{name: (name, name) for name in ("hat", "tilde", "dot")},
    "bar": ("bar", "macron"),
    "check": ("check", "caron"),
    "vec": ("vec", "arrow"),
    "under": ("underline", "underline"),
    "cal": ("mathcal", "cal"),
    "bold": ("boldsymbol", "bold"),
    "bb": ("mathbb", "bb"),
    "frak": ("mathfrak", "frak"),
}

HOLE = "•"  # where the index goes, in the name of an uninterpreted sequence

NAME = r"[A-Za-z][A-Za-z0-9]*(?:_[A-Za-z0-9]+|_\{[^{}•\s\\\"]+\})*(?:\^\{\([A-Za-z0-9+-]+\)\})?'*"
_NAME = re.compile(NAME)

# Before a bracket, by custom, the first are factors and the second are functions.
FACTOR_LETTERS = frozenset(
    (*"abcdijkmnpqrstxyzCKMNT", "alpha", "beta", "gamma", "delta", "epsilon", "eta", "lambda")
)
FUNCTION_LETTERS = frozenset((*"fghF", "ell", "phi", "varphi", "psi", "Phi", "Psi"))


def is_plain(name: str) -> bool:
    return _NAME.fullmatch(name) is not None


def stem(name: str) -> str:
    """The letter or word that the decorations hang on."""
    return re.split(r"[_^']", name, maxsplit=1)[0]
