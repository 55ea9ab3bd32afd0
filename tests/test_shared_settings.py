import gc
import warnings

import pytest

from omd_verify import garbage
from omd_verify.garbage import not_collecting, seldom_collecting
from omd_verify.kernel.logic.normal import normal
from omd_verify.kernel.terms import var
from omd_verify.quiet import without_warnings


def settings():
    return gc.isenabled(), gc.get_threshold(), list(warnings.filters)


@pytest.mark.parametrize("block", [not_collecting, seldom_collecting, without_warnings])
def test_blocks_that_overlap_as_in_two_threads_leave_the_settings_as_they_were(block):
    before, first, second = settings(), block(), block()
    first.__enter__()
    assert settings() != before
    second.__enter__()
    first.__exit__(None, None, None)
    second.__exit__(None, None, None)
    assert settings() == before


def test_a_thread_that_finds_the_collector_off_does_not_turn_it_off_again(monkeypatch):
    def seen_just_before_the_other_thread_ends():
        monkeypatch.undo()
        gc.enable()
        return False

    monkeypatch.setattr(gc, "isenabled", seen_just_before_the_other_thread_ends)
    with not_collecting():
        pass
    assert gc.isenabled()


def test_a_warning_is_hidden_only_inside_the_block(recwarn):
    with without_warnings():
        warnings.warn("inside", stacklevel=1)
    warnings.warn("outside", stacklevel=1)
    assert [str(x.message) for x in recwarn] == ["outside"]


def test_making_room_frees_the_caches_and_keeps_the_terms_in_use(monkeypatch):
    kept = var("x") * 3 + 1
    before = normal(kept)
    monkeypatch.setattr(garbage, "_most_blocks", 0)
    garbage.make_room()
    assert normal.cache_info().currsize == 0
    assert var("x") * 3 + 1 is kept
    assert normal(kept) is before
    garbage.make_room()
    assert normal.cache_info().currsize > 0
