"""The blueprint of TestDesign's science pool (Choi and Lim), restated from its own file."""

import re

from mazega.tables import read_table

VERBS = {"Enemy": "apart", "Include": "include", "Exclude": "exclude", "AllOrNone": "together"}


def restate(path):
    """Return the text of a mazega blueprint with the same rules."""
    table, lines = read_table(path), []
    for row in range(len(table)):
        _, kind, _, condition, low, high, _ = table.row(row)
        condition = re.sub(r"%in% c\((.*?)\)", r"= \1", condition)
        condition = condition.replace("==", "=").replace("&", "and").replace('"', "")
        where = f" where {condition}" if condition else ""
        if kind == "Number":
            lines.append(f"items{where}: {low if low == high else f'{low} to {high}'}")
        else:
            lines.append(f"order by: {condition}" if kind == "Order" else VERBS[kind] + where)
    return "\n".join(lines)
