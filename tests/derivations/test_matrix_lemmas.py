"""Each lemma on matrices is derived, and not with one change that makes it false."""

import pytest

from omd_verify.derive import Lemma
from omd_verify.derive.library import determinants, matrix_algebra, spectra

_TWINS = """
acts_on_equals | = act(A, y, i) | = act(A, -y, i)
dot_of_equals | dot(d, u, v) | dot(d, u, u)
linear_in_vector | + b*act | - b*act
linear_in_matrix | + b*act | - b*act
outer_acts | dot(d, y, v)*x(i) | dot(d, x, v)*y(i)
product_acts | times(A, B) | times(B, A)
adjoint | transpose(A) | A
basis_picks | = x(i) | = x(1)
first_unit | d >= 1 | d >= 0
identity_acts | i in 1..d | i in nat
same_acts | i in 1..d | i in nat
same_by_action | SameMatrix(d, A, B) | SameMatrix(d, A, -B)
same_itself | A, A | A, -A
same_backward | B, A | B, -A
same_transposed | transpose(B) | B
transpose_linear | b*transpose(B) | b*B
transpose_twice | = A | = transpose(A)
transpose_outer | outer(y, x) | outer(x, y)
transpose_product | times(A, B) | times(B, A)
transpose_identity | = identity | = -identity
symmetric_by_transpose | transpose(A) | A
symmetric_acts | Symmetric(d, A) | d > 0
self_adjoint | Symmetric(d, A) | d > 0
same_form | act(B, y) | act(B, x)
trace_linear | + b*trace | - b*trace
trace_cyclic | times(B, A) | times(B, transpose(A))
trace_transposed | transpose(A) | -A
trace_outer | dot(d, x, y) | dot(d, x, x)
trace_identity | = d | = 1
same_trace | = trace(d, B) | = -trace(d, B)
trace_by_rows | transpose(B) | B
frobenius_squared | transpose(A) | A
trace_of_sum | = sum | = -sum
form_of_sum | M(t), y | M(t), x
trace_with_sum | times(W, M(t)) | M(t)
matrix_sum_none | b < a | b <= a
matrix_sum_step | M(b) | M(a)
sum_symmetric | t in a..b | t in a..a
accumulated | V(b + 1) | V(b)
semidefinite_symmetric | Semidefinite(d, A) | trace(d, A) > 0
definite_semidefinite | Semidefinite(d, A) | Semidefinite(d, -A)
form_nonnegative | >= 0 | > 0
form_positive | Definite | Semidefinite
semidefinite_by_form | Symmetric(d, A) | d > 0
definite_by_form | form(A, x) > 0 | form(A, x) >= 0
semidefinite_combination | a*A + b*B | a*A - b*B
definite_combination | a > 0 | a >= 0
identity_definite | identity | -identity
outer_semidefinite | outer(v, v) | outer(v, -v)
sum_semidefinite | Semidefinite(d, S) | Definite(d, S)
long_by_norm | lp(d, 2, x) > 0 | lp(d, 2, x) >= 0
det_product | *det | + det
det_identity | = 1 | = d
same_det | = det(d, B) and | = -det(d, B) and
inverse_cancels | det(d, A) != 0 | d > 0
cancelling | det(d, A) != 0 | d > 0
inverse_unique | inv(A), B | inv(A), A
det_inverse | 1/det(d, A) | det(d, A)
inverse_transposed | transpose(inv(A)) | inv(A)
determinant_lemma | 1 + c | 1 - c
inverse_on_eigenvector | x(i)/c | x(i)*c
congruent_semidefinite | transpose(X) | X
definite_if_regular | det(d, A) != 0 | d > 0
factor_nonzero | a*b | a + b
eigenvector | s(k) | s(i)
unit_eigenvector | = 1 | = 2
shared_basis | B, U, f | B, U, s
parseval | dot(d, x, y) = | dot(d, x, x) =
symmetric_by_basis | Symmetric | Semidefinite
trace_in_basis | form(M, U(k)) | form(A, U(k))
trace_of_semidefinites | Semidefinite(d, B) | Symmetric(d, B)
log_of_product | log(a) + | log(a) -
log_det_in_basis | log(s(k)) | s(k)
det_positive | > 0 | > 1
log_det_below_tangent | - d | - 2*d
determinant_trace | d*log(b/d) | log(b/d)
det_multiple | c^d | c*d
eigmax_attained | form(A, x) <= | form(A, x) >=
eigmin_attained | form(A, x) >= | form(A, x) <=
below_trace | Semidefinite | Symmetric
regular_by_form | Definite(d, A + transpose(A)) | Definite(d, A - A + identity)
opnorm_attained | N(A)^2 = s(k) | N(A) = s(k)
below_opnorm | N(A)^2 | N(A)
by_logarithms | log(a) <= log(b) | log(a) <= b
log_of_power | k*log(a) | log(a)
powers_in_order | k >= 0 | k >= -1
below_max | f(x) <= | f(x) >=
by_squares | b >= 0 | a >= 0
form_below_opnorm | -N(A)*size(x) | 0
opnorm_product | p*q | p
opnorm_triangle | abs(b) | b
opnorm_of_outer | size(x)*size(y) | dot(d, x, y)^2
opnorm_transposed | = N(A) | = 2*N(A)
root_exists | Semidefinite(d, A) | Symmetric(d, A)
root_definite | Definite(d, A) | Semidefinite(d, A)
size_by_square | abs(b) | b
size_by_squares | b >= 0 | a >= 0
root_unique | Semidefinite(d, R) | Symmetric(d, R)
root_monotone | Semidefinite(d, S - R) | Semidefinite(d, R - S)
power_on_eigenvector | c^n | c*n
factorised | Semidefinite | Symmetric
log_det_concave | inv(B) | B
between_roots | h <= p*q | h <= p
"""
TWINS = {name: change for name, *change in (x.split(" | ") for x in _TWINS.strip().splitlines())}
LEMMAS = {
    name: lemma
    for module in (matrix_algebra, determinants, spectra)
    for name, lemma in vars(module).items()
    if isinstance(lemma, Lemma)
}


@pytest.mark.parametrize("name", TWINS)
def test_it_is_derived_and_its_twin_is_not(name, only_the_original):
    only_the_original(LEMMAS[name], *TWINS[name])
