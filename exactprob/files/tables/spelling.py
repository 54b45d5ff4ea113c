"""One spelling per value: Yes and YES are one label, and 1.234,5 is 1234.5."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache
from typing import Literal

from exactprob.core.errors import InputError, listed, quoted
from exactprob.core.exact.numbers import UNSIGNED
from exactprob.files.notices import warn
from exactprob.files.tables.data import Column

# Spreadsheets write "semicolons" where the comma is the decimal sign. A workbook's or Python's numbers are
# "values", which were turned into text with a decimal point.
Origin = Literal["text", "semicolons", "values"]

_YES_NO = {"yes", "no", "true", "false", "ja", "nein", "wahr", "falsch", "y", "n", "j", "t", "f"}
_GENOTYPE = r"(?:([a-z])\1)+"
_ACCENTS = re.compile("(?<=[a-z])[\u0300-\u036f]+")
_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_NOT_A_VALUE = {"na", "n/a", "nan", "null", "none", "-"}


@cache
def _number_form(point: str) -> re.Pattern[str]:
    grouping = "," if point == "." else "."
    grouped = rf"[1-9][0-9]{{0,2}}(?P<between>[{grouping} '’])[0-9]{{3}}(?:(?P=between)[0-9]{{3}})*"
    decimals = rf"(?:[{point}][0-9]+)?(?:[eE][-+]?[0-9]+)?"
    others = UNSIGNED if point == "." else ",[0-9]+"
    return re.compile(rf"[-+−]?(?:(?:{grouped}|[0-9]+){decimals}|{others}|[0-9]+/[0-9]+)(?: ?%)?")


def unified(
    columns: Sequence[Column], verbatim: Collection[str], source: str, origin: Origin = "text"
) -> list[Column]:
    """Give each value of each column one spelling.

    `verbatim` names columns of free text, which stay as they are.
    """
    signs = {c.name: _decimal_signs(c, origin) for c in columns if c.has_labels and c.name not in verbatim}
    elsewhere = {next(iter(found)) for found in signs.values() if len(found) == 1}
    result = []
    for column in columns:
        if signs.get(column.name):
            column = _with_plain_numbers(
                column, signs[column.name], elsewhere, source, origin == "semicolons"
            )
            if len(signs[column.name]) == 2 and not elsewhere:
                column = replace(column, doubtful=next((text for text in column.labels if "." in text), None))
        elif column.name in signs:
            column = _with_one_case(column, source)
        result.append(column)
    return result


def _decimal_signs(column: Column, origin: Origin) -> set[str]:
    """The decimal signs under which every label is a number: none for words, both for 12 or 1,234."""
    signs = {".", ","}
    for label in column.labels:
        if not (label.isascii() and label.isdigit()) and label.casefold() not in _NOT_A_VALUE:
            signs = {
                sign for sign in signs if not label[:1].isalpha() and _number_form(sign).fullmatch(label)
            }
            if origin == "values" and label.count(".") == 1 and "," not in label:
                signs.discard(",")
            if not signs:
                break
    return signs


def _with_plain_numbers(
    column: Column, signs: set[str], elsewhere: set[str], source: str, semicolons: bool
) -> Column:
    joined = "\n".join(column.labels)
    if len(signs) == 2 and "," in joined:
        # 1,234 alone could be either. It then stays text, and reading it as a number says why.
        signs = elsewhere or ({","} if semicolons else signs)
        if len(signs) == 2:
            return column
    elif len(signs) == 2 and "." in joined and (elsewhere == {","} or (semicolons and elsewhere != {"."})):
        if elsewhere != {","}:
            dotted = next(label for label in column.labels if "." in label)
            raise InputError(
                f"between semicolons, {quoted(dotted)} could be a decimal or {dotted.replace('.', '')}. "
                "Save the file without thousands separators, or with a fourth decimal place.",
                f"{source}, column {column.name}",
            )
        signs = {","}
    if signs != {","} and not re.search("[, '’]", joined):
        return column
    changes = str.maketrans(",", ".", ". '’") if signs == {","} else str.maketrans("", "", ", '’")
    return column.relabelled([label.translate(changes) for label in column.labels])


def _folded(label: str) -> str:
    """The label without case, spacing, a final full stop, accents on Latin letters, and full-width forms."""
    text = " ".join(label.casefold().split())
    if not text.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFD", text.translate(_FULL_WIDTH)))
    return text.removesuffix(".") if text[-2:-1].isalpha() else text


def _with_one_case(column: Column, source: str) -> Column:
    """Labels that differ only in what `_folded` drops become the commonest of them."""
    groups: dict[str, list[int]] = {}
    for code, label in enumerate(column.labels):
        groups.setdefault(_folded(label), []).append(code)
    if len(groups) == len(column.labels):
        return column
    is_yes_no = set(groups) <= _YES_NO
    counts, labels = Counter(column.codes), list(column.labels)
    merged, apart, synonyms = [], [], {}
    for folded, codes in groups.items():
        spellings = [labels[code] for code in codes]
        if len(codes) == 1 or re.fullmatch(_GENOTYPE, folded):
            continue
        if len(folded) == 1 and not is_yes_no:
            apart += spellings
            continue
        commonest = labels[max(codes, key=counts.__getitem__)]
        for code in codes:
            labels[code] = commonest
        synonyms.update({spelling: commonest for spelling in spellings if spelling != commonest})
        is_usual = folded in _YES_NO and all(spelling.casefold() == folded for spelling in spellings)
        merged += [] if is_usual else spellings
    place = f"{source}, column {column.name}"
    if merged:
        warn(
            f"{place}: {listed(merged)} differ only in case, spacing, accents or a full stop, and count as one value. "
            "Rename any that should not."
        )
    if apart:
        warn(
            f"{place}: {listed(apart)} differ only in case or accents, and count as different values. "
            "Spell them alike if they are one."
        )
    return replace(column.relabelled(labels), synonyms=synonyms)


def spelled_like(column: Column, model: Column) -> Column:
    """The column with each word as another column spells it, where they differ only in case."""
    if not (column.has_labels and model.has_labels):
        return column
    known, by_folded = set(model.labels), {_folded(label): label for label in reversed(model.labels)}
    is_yes_no = set(by_folded) <= _YES_NO

    def respelled(label: str) -> str:
        folded = _folded(label)
        is_distinct = re.fullmatch(_GENOTYPE, folded) or (len(folded) == 1 and not is_yes_no)
        return label if label in known or is_distinct else by_folded.get(folded, label)

    return column.relabelled(list(map(respelled, column.labels)))
