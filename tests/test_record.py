from dataclasses import FrozenInstanceError, field, fields, replace

import pytest

from exactprob.core.record import entity, record


@record
class Point:
    x: int
    y: int = 0
    note: str = field(default="", compare=False)


@record
class Tagged(Point):
    tags: list = field(default_factory=list, compare=False)


def test_a_record_acts_as_a_frozen_dataclass():
    point = Tagged(1, note="n")
    assert point == Tagged(1, 0, "other", ["t"]) != Point(1)
    assert hash(point) == hash(Tagged(x=1))
    assert point.tags is not Tagged(1).tags
    assert vars(replace(point, y=2)) == {"x": 1, "y": 2, "note": "n", "tags": []}
    assert [each.name for each in fields(point)] == list(Tagged.__match_args__)
    with pytest.raises(FrozenInstanceError):
        point.x = 2


@pytest.mark.parametrize(
    ("values", "named"), [((), {}), ((1, 2, "", 4), {}), ((1,), {"z": 1}), ((1,), {"x": 1})]
)
def test_wrong_arguments_are_refused(values, named):
    with pytest.raises(TypeError):
        Point(*values, **named)


def test_an_entity_equals_only_itself():
    @entity
    class Thing:
        name: str

    assert Thing("a") != Thing("a")
