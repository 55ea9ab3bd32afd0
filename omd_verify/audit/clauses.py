"""A long statement as short clauses, which a page can wrap and indent like a printed theorem."""

from collections.abc import Mapping

from ..errors import InputError
from ..kernel.binders import abstract, apply, rebuild, substitute
from ..kernel.logic.normal import normal
from ..kernel.terms import BOOL, RELATIONS, VECTOR, Term, make, var
from ..notation import to_text
from ..notation.logic import read_logic
from ..notation.writing.binding import is_chain
from ..notation.writing.layout import Level
from ..notation.writing.statements import Statements
from ..notation.writing.styles import LATEX, TEXT, TYPST
from .findings import Clause, Formula

_SHORT = 90  # characters of plain text, which typesetting shortens
_WORTH_A_NAME = 36


def statement_clauses(term: Term, where: Mapping[str, str] | None = None) -> list[Clause]:
    """`where` offers names. A name replaces only a subterm that the kernel finds equal."""
    writer = _Writer(term)
    if term.op != "forall" or not where:
        return writer.clauses(term)
    variables, body = writer.quantified(term)
    body, meanings = _abbreviated(body, where)
    named = [Clause("with", [writer.formula(meaning) for meaning in meanings])] if meanings else []
    return [Clause("for all", [variables]), *named, *writer.clauses(body, "we have")]


def definition_clauses(constant: Term, value: Term) -> list[Clause]:
    writer, arguments = _Writer(value), []
    while value.op == "lambda":
        arguments.append(writer.layouts[0].variable_for(value))
        for layout in writer.layouts:
            layout.taken.add(arguments[-1].value)
        value = apply(value, arguments[-1])
    declared = [writer.declared(variable) for variable in arguments]
    head = apply(constant, *arguments)
    lead = [Clause("for", declared)] if declared else []
    if value.type != BOOL:
        return [*lead, *writer.each("", [make("eq", head, value)])]
    return [*lead, *writer.each("", [head]), *writer.each("means", _parts(value))]


def _abbreviated(body: Term, where: Mapping[str, str]) -> tuple[Term, list[Term]]:
    from ..facts import theory

    scope = {**theory().constants, **{v.value: v for v in body.variables}}
    values: dict[Term, Term] = {}
    for name, text in where.items():
        try:
            value = read_logic(text, scope)
        except InputError:  # it names a variable that the statement has no use for
            continue
        if name not in scope and value.args:
            values[var(name, value.type)] = value
        scope[name] = value
    meanings: list[Term] = []
    for label, value in reversed(values.items()):
        parts = [substitute(part, {value: label}) for part in (body, *meanings)]
        if value.op == "lambda" and value.type != VECTOR and len(to_text(value)) > _WORTH_A_NAME:
            calls: list[Term] = []
            with_calls = [_with_calls(part, label, value, calls) for part in parts]
            parts = with_calls if len(calls) > 1 else parts
        if any(label in part.variables for part in parts):
            body, *meanings = parts
            meanings.insert(0, make("eq", label, value))
    return body, meanings


def _with_calls(term: Term, label: Term, function: Term, calls: list[Term]) -> Term:
    """`term` with `label(x, ...)` wherever it has the function's value at x, ..."""
    from ..derive.solver.matching import match

    parameters: list[Term] = []
    pattern = function
    while pattern.op == "lambda" and pattern.type != VECTOR:
        parameters.append(var(f"?{len(parameters)}", pattern.type[0]))
        pattern = apply(pattern, parameters[-1])

    def walk(node: Term) -> Term:
        if node.op == "lambda":
            inner = var(f"#{node.depth}", node.type[0])
            return abstract(inner, walk(apply(node, inner)), node.value)
        found = match(pattern, node) if node.op == pattern.op else None
        if found and len(found) == len(parameters):
            arguments = [found[parameter] for parameter in parameters]
            if normal(apply(function, *arguments)) is normal(node):
                calls.append(apply(label, *arguments))
                return calls[-1]
        return rebuild(node, [walk(arg) for arg in node.args])

    return walk(term)


def _parts(term: Term) -> list[Term]:
    if term.op != "and" or is_chain(term):
        return [term]
    return [leaf for part in term.args for leaf in _parts(part)]


class _Writer:
    """Writes in all three styles at once, so that they name bound variables alike."""

    def __init__(self, term: Term) -> None:
        self.layouts = [Statements.suited_to(term, style) for style in (TEXT, LATEX, TYPST)]

    def formula(self, term: Term) -> Formula:
        return Formula(*(layout.show(term) for layout in self.layouts))

    def declared(self, variable: Term) -> Formula:
        return Formula(
            *(one.style("in", one.show(variable), one.sort(variable.type)) for one in self.layouts)
        )

    def quantified(self, term: Term) -> tuple[Formula, Term]:
        opened = [layout.quantified(term) for layout in self.layouts]
        return Formula(*(one.variables for one in opened)), opened[0].body

    def clauses(self, term: Term, lead: str = "") -> list[Clause]:
        if term.op in ("forall", "exists"):
            variables, body = self.quantified(term)
            word = "for all" if term.op == "forall" else "for some"
            return [Clause(word, [variables]), *self.clauses(body, "we have")]
        if term.op == "eq" and term.args[0].type == BOOL:
            return [self._one(lead, term.args[0]), self._one("exactly if", term.args[1])]
        if term.op == "or":
            return [self._one("or" if n else "either", part) for n, part in enumerate(term.args)]
        premises = []
        while term.op == "implies":
            premises += _parts(term.args[0])
            term = term.args[1]
        return [*self.each("if", premises), *self.each("then" if premises else lead, _parts(term))]

    def each(self, word: str, parts: list[Term]) -> list[Clause]:
        """All of `parts` hold. Simple ones share a line."""
        clauses: list[Clause] = []
        sharing = False
        for part in parts:
            simple = not _is_compound(part) and not _is_long(part)
            if simple and sharing:
                clauses[-1].formulas.append(self.formula(part))
            else:
                clauses.append(self._one("and" if clauses else word, part))
            sharing = simple
        return clauses

    def _one(self, word: str, term: Term) -> Clause:
        if not _is_long(term):
            return Clause(word, [self.formula(term)])
        if _is_compound(term):
            return Clause(word, [], self.clauses(term))
        if term.op not in RELATIONS:
            return Clause(word, [self.formula(term)])
        left, right = (
            [layout.show(side, Level.SUM) for layout in self.layouts] for side in term.args
        )
        rest = (
            layout.style(term.op, "", text)
            for layout, text in zip(self.layouts, right, strict=True)
        )
        return Clause(word, [Formula(*left), Formula(*map(str.strip, rest))], separator="")


def _is_long(term: Term) -> bool:
    return len(to_text(term)) > _SHORT


def _is_compound(term: Term) -> bool:
    iff = term.op == "eq" and term.args[0].type == BOOL
    return iff or term.op in ("forall", "exists", "implies", "or") or len(_parts(term)) > 1
