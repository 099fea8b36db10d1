"""Which items a rule speaks of."""

from collections.abc import Sequence

import numpy as np

from mazega.engine.state import Array
from mazega.errors import InputError
from mazega.problems.exam.bank import Bank
from mazega.problems.exam.blueprint import Condition, Range, parse_range
from mazega.tables import fold, is_missing, listing, quote, to_number

_ORDERINGS = {"<": np.less, "<=": np.less_equal, ">": np.greater, ">=": np.greater_equal}


def select(bank: Bank, conditions: Sequence[Condition], usable: Array) -> Array:
    """Mark the items that meet all conditions. Only `usable` items must have every number."""
    marked = np.ones(len(bank), bool)
    for condition in conditions:
        marked &= _meeting(bank, condition, usable & marked)
    return marked


def within(values: Array, wanted: Range) -> Array:
    return (wanted.low <= values) & (values <= wanted.high)


def _meeting(bank: Bank, condition: Condition, needed: Array) -> Array:
    name, operator, values = condition
    if operator in _ORDERINGS:
        text = ",".join(values)  # a decimal comma has split it
        try:
            bound = to_number(text)
        except ValueError:
            raise InputError(f"{operator} needs one plain number, not {quote(text)}.") from None
        return np.asarray(_ORDERINGS[operator](bank.numbers(name, needed), bound))
    marked = np.zeros(len(bank), bool)
    for value in values:
        marked[having(bank, name, value, needed)] = True
    return marked if operator == "=" else ~marked


def having(bank: Bank, name: str, value: str, needed: Array) -> Array:
    """Return the items whose cell is the value, lists it, or is a number in its range."""
    table, column = bank.table, bank.column(name)
    if not bank.is_derived(name):
        items = bank.matching(name, value)
        if len(items):
            return items
    if " or " in value and not parse_range(value):  # only now, as "true or false" may be one value
        each = [having(bank, name, option, needed) for option in value.split(" or ")]
        return np.unique(np.concatenate(each))
    if fold(value) in ("blank", "empty", "missing"):
        return np.flatnonzero([is_missing(cell) for cell in table.texts(column)])
    if table.is_numeric(column) and (wanted := parse_range(value)):
        return np.flatnonzero(within(bank.numbers(name, needed), wanted))
    raise InputError(
        f"no item has {quote(value)} in the column {quote(table.header[column])}, which holds "
        f"{listing(list(bank.groups(name))) or 'nothing'}."
    )
