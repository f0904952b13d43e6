import pytest

from roundkeeper.refusal import Refused
from tests.games.zlar.arena import EN, RU
from tests.games.zlar.typed_corpus import BATCHES, as_program, effect, labelled, proposal, samples
from tests.support.wording import assert_worded


def is_as_labelled(sample):
    read = as_program(sample)
    if sample.label[0] not in "?~!":
        return read == effect(sample.scene, **labelled(sample.label, sample.scene))
    if not isinstance(read, Refused):
        return False
    assert_worded(read, RU, EN)
    answer, right, _ = proposal(sample)
    return answer != "sure" and right == (sample.label[0] == "~")


@pytest.mark.parametrize("batch", BATCHES, ids=lambda batch: batch.stem)
def test_a_sure_move_is_read_as_labelled_and_any_other_is_refused_to_a_program(batch):
    assert [sample.text for sample in samples(batch) if not is_as_labelled(sample)] == []
