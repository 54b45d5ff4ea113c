"""How the four queries are typed and worded. Their working is loaded only when one is asked."""

from __future__ import annotations

from exactprob.core.derivation.derivation import Derivation
from exactprob.core.derivation.information import splits_and_condition
from exactprob.core.errors import InputError
from exactprob.core.expr.events import both, conjuncts
from exactprob.core.expr.nodes import Ask
from exactprob.core.expr.splits import BestSplit, is_cut_in_two
from exactprob.core.phrase import Words
from exactprob.topics.shared.information.phrases import said
from exactprob.topics.shared.query import Query
from exactprob.topics.shared.topic import Topic
from exactprob.topics.shared.wording import Wording

_LEAF = "leaf|pure|none|no (?:further )?(?:split|attribute|test)|Blatt|rein|keine?s|keine Aufteilung"


def _derive(topic: Topic, query: Ask, method: str | None) -> Derivation:
    from exactprob.topics.shared.information.working import derive

    topic.refuse_method(method)
    if query.name == "information_gain" and len(query.args) != 2:
        raise InputError("information_gain takes the class and one attribute. Write information_gain(Y, X).")
    if not query.args:
        raise InputError(f"{query.name} needs a variable. Write {query.name}(X) or {query.name}(Y | X).")
    return derive(topic, query)


def _ask_for_measure(wording: Wording, query: Ask) -> Words:
    splits, given = splits_and_condition(query)
    if query.name == "gini":
        after = said("after", splits=splits) if splits else ""
        return said("gini", targets=query.args, after=after, given=wording.given((given,) if given else ()))
    kind = "conditional_entropy" if splits else "joint_entropy" if len(query.args) > 1 else "entropy"
    return said(kind, query=query)


def _ask_for_gain(wording: Wording, query: Ask) -> Words:
    target, split = query.args
    return said("information_gain", target=target, split=split, given=wording.given(query.given))


def _ask_for_split(wording: Wording, query: Ask) -> Words:
    assert isinstance(query, BestSplit)
    measurements = tuple(filter(is_cut_in_two, query.candidates))
    cuts = said("cuts", measurements=measurements) if measurements else ""
    return said(
        "best_split",
        target=query.args[0],
        where=said("at_node", condition=conjuncts(both(*query.given))) if query.given else said("at_root"),
        criterion=said("by_gini" if query.by_gini else "by_gain"),
        notes=said("candidates", candidates=query.candidates, cuts=cuts) if query.candidates[1:] else cuts,
    )


QUERIES = (
    Query("entropy", "random", _derive, _ask_for_measure, short_names=("h", "entropie"), bounds=(0, None)),
    Query(
        "information_gain",
        "random",
        _derive,
        _ask_for_gain,
        short_names=("ig", "gain", "information gain", "mutual information", "informationsgewinn"),
        bounds=(0, None),
    ),
    Query("gini", "random", _derive, _ask_for_measure, short_names=("gini", "impurity"), bounds=(0, 1)),
    Query("best_split", "split", _derive, _ask_for_split, answer_in_words=(_LEAF, "undefined")),
)
