"""The probabilistic scripts fail on false twins, and the definitions fit a biased coin."""

import pytest

from omd_verify.derive import StepFailed, lemma, unfold
from omd_verify.derive.library import fair_games, martingales, peeling, random_signs, samples
from omd_verify.derive.library.samples import iid_none, iid_step
from omd_verify.derive.library.sums import sum_two
from omd_verify.facts import theory
from omd_verify.kernel.certificate import check
from proofs.rs15 import every_law, massart_rossignol, minimax, orthogonality, tail
from proofs.rs15 import self_normalised as normalised_tail
from proofs.sst11.prop_16 import statement as prop_16

TWINS = {
    "orthogonality/not-centred": (orthogonality.orthogonality, "i)) = 0", "i)) >= 0"),
    "azuma": (martingales.azuma, "exp(-u^2/(2*n))", "exp(-u^2/n)"),
    "tail/negative-u": (tail.tail, "u >= 0", "u >= -1"),
    "tail/large-steps": (tail.regret_gives_tail, "h(k))) <= 1", "h(k))) <= 9"),
    "expectation": (tail.expectation, "<= sqrt(n)", "<= 0.99*sqrt(n)"),
    "every-law/supermartingale": (fair_games.supermartingale, "l in 1..t - 1", "l in 1..t - 2"),
    "every-law/fair-winnings": (fair_games.fair_winnings, "Strategy(N, A)", "true"),
    "every-law/bounded-step": (fair_games.bounded_step, "c^2/2", "c^2/3"),
    "every-law/tail": (every_law.tail, "Z(t, r, i)) = 0", "Z(t, r, i)) >= 0"),
    "every-law/tail/negative-u": (every_law.tail, "u >= 0", "u >= -1"),
    "every-law/expectation": (every_law.expectation, "<= sqrt(n)", "<= 0.99*sqrt(n)"),
    "every-law/orthogonality": (every_law.orthogonality, "= sum(P", "< sum(P"),
    "every-law/massart-rossignol": (massart_rossignol.every_law, "log(2*d)", "log(d)"),
    "every-law/normalised-step": (fair_games.normalised_step, "c^2*P(Q)/2", "-c^2*P(Q)"),
    "every-law/either": (peeling.either, "Pr(B) + Pr(C)", "Pr(B)"),
    "every-law/peeling": (peeling.peeling, "exp(-3*u^2/8)", "exp(-3*u^2)"),
    "every-law/canonical-tail": (peeling.canonical_tail, "exp(-u^2/16)", "exp(-4*u^2)"),
    "every-law/self-normalised": (every_law.self_normalised, "- 2.5*R", "+ 2.5*R"),
    "minimax": (minimax.minimax, "t, 1, n) <= c", "t, 1, n) <= 0.99*c"),
    "massart": (random_signs.massart, "sqrt(2*log", "sqrt(1.9*log"),
    "massart-rossignol": (massart_rossignol.massart_rossignol, "log(2*d)", "log(d)"),
    "canonical-tail": (martingales.canonical_tail, "exp(-u^2/4)", "exp(-4*u^2)"),
    "self-normalised": (normalised_tail.sharper, "- 2.5*R", "+ 2.5*R"),
    "reverse-holder": (samples.weak_norm_from_maxima, "max(1, 2*log", "max(0, 2*log"),
    "reverse-holder/corollary": (samples.weak_norm_from_moments, "(2^(1/q)*K)", "K"),
    "prop-16/repaired": (prop_16.repaired, "max(R^p,", "max(R,"),
    # A disproof must fail on the true statement.
    "prop-16": (prop_16.printed, "max(R,", "max(R^p,"),
}


@pytest.mark.parametrize(("original", "old", "new"), TWINS.values(), ids=TWINS)
def test_a_false_twin_is_not_derived(original, old, new):
    assert original.derivation
    with pytest.raises(StepFailed):
        assert original.altered(old, new).derivation


# The coin pays 2 with probability 1/3, and otherwise -1.
COIN = {"m": "2", "w": "fun k: k/3", "pay": "fun k: 5 - 3*k"}


@lemma(
    where={**COIN, "h": "fun k t: pay(k)", "Z": "fun t, s in vec, i: s(t)"},
    show="MartingaleDifferences(m, w, h, 1, Z)",
)
def one_toss_is_fair(proof):
    proof.have("Law(m, w)", unfold("Law"), sum_two(f="w"))
    proof.have("Adapted(Z)", unfold("Adapted"), unfold("Agree"))
    with proof.claim(
        "forall t k j: t = 1 implies posterior(m, w, h, t - 1, h(k), j) = w(j)"
    ) as prior:
        proof.let(share="fun j: if Agree(t - 1, h(j), h(k)) then w(j) else 0")
        blind = proof.have("forall j: share(j) = w(j)", unfold("Agree"))
        total = proof.have("sum(share(j), j, 1, 2) = 1", sum_two(f="share"), blind(1), blind(2))
        proof.qed(unfold("posterior"), total, blind())
    with proof.claim(
        "forall t in 1..1, k: sum(posterior(m, w, h, t - 1, h(k), j)*pay(j), j, 1, m) = 0"
    ) as centred:
        proof.qed(sum_two(f="posterior(m, w, h, t - 1, h(k))*pay"), prior(j=1), prior(j=2))
    proof.qed(unfold("MartingaleDifferences"), centred)


@lemma(where=COIN, show="iid(m, w, pay, 2, fun z in vec: (z(1) + z(2))^2) = 4")
def variances_add(proof):
    proof.let(F="fun z in vec: (z(1) + z(2))^2")
    proof.let(put="fun t c, z in vec, i: if i = t then c else z(i)")
    proof.let(draw="fun t, F in fn, z in vec: sum(w(k)*F(put(t, pay(k), z)), k, 1, m)")
    proof.calc(
        "iid(m, w, pay, 2, F)",
        ("= iid(m, w, pay, 1, draw(2, F))", iid_step(Z="pay", n=1)),
        ("= iid(m, w, pay, 0, draw(1, draw(2, F)))", iid_step(Z="pay", n=0, F="draw(2, F)")),
        "= sum(w(j)*sum(w(k)*(pay(j) + pay(k))^2, k, 1, 2), j, 1, 2)",
        iid_none(Z="pay", F="draw(1, draw(2, F))"),
        ("= 4", *(sum_two(f=f"fun k: k^{power}") for power in (1, 2, 3))),
    )


@pytest.mark.parametrize("instance", [one_toss_is_fair, variances_add], ids=lambda item: item.name)
def test_the_definitions_fit_a_biased_coin(instance):
    assert check(instance.certificate(), theory).verdict == "derived"
