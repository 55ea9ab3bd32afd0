"""The vertices of the unit balls that are polytopes."""

from collections.abc import Iterable
from itertools import combinations, product
from math import comb

from flint import fmpq, fmpq_mat

from ..errors import require
from .exact import ONE, ZERO, dot, mixture, plus, times
from .norms import Group, Hull, Joined, Lp, Norm, Scaled, Schatten, Slabs, Split

Point = tuple[fmpq, ...]
MAX_DIM = 64
MAX_VERTICES = 4096
MAX_INTERSECTIONS = 20_000


def _symmetric(points: Iterable[Iterable[fmpq]]) -> list[Point]:
    exact = [tuple(point) for point in points]
    return sorted({*exact, *(times(-1, point) for point in exact)})


def _allow(count: int) -> None:
    require(count <= MAX_VERTICES, f"a ball has more than the limit of {MAX_VERTICES} vertices")


def _assemble(blocks: list[Point], copies: int, inverse: fmpq) -> list[tuple[Point, ...]]:
    """The vertices of an l_1 or l_inf sum of copies of one polytope."""
    if inverse == 0:
        _allow(len(blocks) ** copies)
        return list(product(blocks, repeat=copies))
    _allow(len(blocks) * copies)
    zero = times(0, blocks[0])
    return [(*[zero] * j, b, *[zero] * (copies - 1 - j)) for j in range(copies) for b in blocks]


def _polar(facets: list[Point]) -> list[Point]:
    """The vertices of {x : <f, x> <= 1 for each f}."""
    dim, found = len(facets[0]), []
    require(
        comb(len(facets), dim) <= MAX_INTERSECTIONS,
        f"listing a ball's vertices passes the limit of {MAX_INTERSECTIONS} intersections",
    )
    for chosen in combinations(facets, dim):
        matrix = fmpq_mat(list(map(list, chosen)))
        if matrix.det() != 0:
            point = matrix.solve(fmpq_mat(dim, 1, [1] * dim)).entries()
            if all(dot(facet, point) <= 1 for facet in facets):
                found.append(point)
    return _symmetric(found)


def is_polytope(norm: Norm) -> bool:
    match norm:
        case Lp() | Schatten() if norm.dim == 1:
            return True
        case Lp() | Hull() | Slabs():
            return norm.inverse in (ZERO, ONE)
        case Group():
            return {norm.inner, norm.outer} <= {ZERO, ONE}
        case Scaled():
            return is_polytope(norm.base)
        case Joined() | Split():
            parts = is_polytope(norm.first) and is_polytope(norm.second)
            return parts and norm.inverse in (ZERO, ONE)
    return False


def vertices(norm: Norm) -> list[Point]:
    """Points whose convex hull is the unit ball, with their negatives, in a fixed order."""
    require(is_polytope(norm), f"{norm} is not a polytope")
    require(norm.dim <= MAX_DIM, f"a polytope's dimension is past the limit of {MAX_DIM}")
    segment: list[Point] = [(-ONE,), (ONE,)]
    match norm:
        case Lp() | Schatten():
            return [sum(parts, ()) for parts in _assemble(segment, norm.dim, norm.inverse)]
        case Group():
            column = vertices(Lp((norm.shape[0], 1), norm.inner))
            matrices = _assemble(column, norm.shape[1], norm.outer)
            return [sum(zip(*columns, strict=True), ()) for columns in matrices]
        case Scaled():
            return [times(1 / norm.factor, point) for point in vertices(norm.base)]
        case Hull() if norm.inverse == 1:
            return _symmetric(norm.points)
        case Hull():
            signs = vertices(Lp((len(norm.points), 1), ZERO))
            return _symmetric(mixture(weights, norm.points) for weights in signs)
        case Split() if norm.inverse == 1:
            return _symmetric([*vertices(norm.first), *vertices(norm.second)])
        case Split():
            first, second = vertices(norm.first), vertices(norm.second)
            _allow(len(first) * len(second))
            return _symmetric(plus(a, b) for a in first for b in second)
    return _polar(vertices(norm.dual))
