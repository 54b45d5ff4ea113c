"""Exact counting of many rows with numpy. Everything here is integers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from exactprob.files.tables.data import Column

Array: TypeAlias = Any


def indices(codes: Sequence[int]) -> Array:
    return np.asarray(codes, dtype=np.intp)


def pair_counts(column: Column, target: Column) -> list[list[int]]:
    """For each class, how often each label of the column occurs."""
    width = len(column.labels) + 1
    keys = indices(target.codes) * width
    keys += np.asarray(column.codes)
    keys += 1
    table = np.bincount(keys, minlength=len(target.labels) * width).reshape(-1, width)
    counts: list[list[int]] = table[:, 1:].tolist()
    return counts


def as_integers(integers: Sequence[int]) -> Array:
    """int64 where every number has room to spare, else Python's own integers."""
    try:
        array = np.asarray(integers, dtype=np.int64)
    except OverflowError:
        return np.array(integers, dtype=object)
    return array if array.min() > -(2**62) and array.max() < 2**62 else array.astype(object)


def power_sums(integers: Sequence[int], missing: Sequence[int], group_of_row: Array, groups: int) -> Array:
    """For each group, Σ1, Σx and Σx² as three rows of Python integers. A missing x is 0 and is not counted."""
    numbers, group_of_row = as_integers(integers), indices(group_of_row)

    def summed(terms: Array) -> Array:
        sums = np.zeros(groups, terms.dtype)
        np.add.at(sums, group_of_row, terms)
        return sums.astype(object)

    sizes = np.bincount(group_of_row, minlength=groups)
    sizes -= np.bincount(group_of_row[indices(missing)], minlength=groups)
    limbs = [(0, numbers)] if numbers.dtype == object else _limbs(numbers)
    total = sum(summed(limb) << shift for shift, limb in limbs)
    squares = sum(
        summed(limb * other) << (shift + other_shift + (other_shift > shift))
        for shift, limb in limbs
        for other_shift, other in limbs
        if other_shift >= shift
    )
    return np.array([sizes.astype(object), total, squares], dtype=object)


def _limbs(numbers: Array) -> list[tuple[int, Array]]:
    """(shift, digits) in a base so small that no sum of products of two digits overflows."""
    bits = (62 - len(numbers).bit_length()) // 2
    top = max(int(np.abs(numbers).max()).bit_length() - 1, 0) // bits * bits
    lower = [(shift, (numbers >> shift) & ((1 << bits) - 1)) for shift in range(0, top, bits)]
    return [*lower, (top, numbers >> top if top else numbers)]
