import pytest

from omd_verify.derive import StepFailed


@pytest.fixture
def only_the_original():
    """Checks that a lemma is derived, and that its script fails with one change to it."""

    def check(lemma, old, new):
        assert lemma.derivation
        twin = lemma.altered(old, new)
        with pytest.raises(StepFailed):
            _ = twin.derivation

    return check
