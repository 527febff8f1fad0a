"""The options that say which table to use and how to read it, as click decorators.

They reach the command as `data`, `x`, `y`, `group`, `x_label`, `y_label`, `rows`, `sheet`,
`encoding`, `delimiter`, `decimal`, `dates`, `drop_rows` (each a string or None) and `missing`
(a tuple of strings).
"""

from collections.abc import Callable
from typing import Any

import click

type Command = Callable[..., Any]
type Decorator = Callable[[Command], Command]


def together(*decorators: Decorator) -> Decorator:
    """One decorator that adds these options, in this order in --help."""

    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


source_option = click.option(
    "--data", metavar="FILE", help="Your table, or the name of a bundled one."
)
column_options = together(
    click.option("--x", metavar="COLUMN", help="The column to predict from."),
    click.option("--y", metavar="COLUMN", help="The column to predict."),
)
group_option = click.option("--group", metavar="COLUMN", help="The column that names groups.")
wording_options = together(
    click.option("--x-label", metavar="TEXT", help='Words for x, such as "Study time (hours)".'),
    click.option("--y-label", metavar="TEXT", help="Words for y."),
    click.option("--rows", metavar="WORD", help='What the rows are, such as "households".'),
)
reading_options = together(
    click.option("--sheet", metavar="NAME", help="A workbook's sheet, by name or number."),
    click.option("--encoding", metavar="NAME", help="A text file's encoding, such as cp1251."),
    click.option("--delimiter", metavar="MARK", help="Between cells: a character, tab or space."),
    click.option("--decimal", metavar="MARK", help="The decimal mark: point, comma or either."),
    click.option(
        "--missing",
        metavar="CODE",
        multiple=True,
        help='A word or number that means "missing", such as -9999 or age=99; repeat it for more. '
        '"none" says that every number is real.',
    ),
    click.option(
        "--dates", metavar="ORDER", help="For 01/02/03: day-first, month-first or year-first."
    ),
    click.option(
        "--drop-rows",
        metavar="ROWS",
        help='Rows to leave out, such as 7,20-25. "none" says that every row is data.',
    ),
)
data_options = together(
    source_option, column_options, group_option, wording_options, reading_options
)
