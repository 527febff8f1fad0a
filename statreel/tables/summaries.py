"""Rows of totals and averages. A label raises the question, and the arithmetic answers it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache

import numpy as np

from mathcore import MIN_ROWS, Floats, Mask
from statreel.errors import UserError
from statreel.tables.extract import Extract, row_list
from statreel.tables.summary_words import SUMMARY_ROWS, Kind, ends_in_word, is_bare, kind_of

type Statistic = Callable[[Floats], float | np.floating]

_MEAN: tuple[Statistic, ...] = (np.mean,)
_STATISTICS: tuple[Statistic, ...] = (
    *(np.median, np.min, np.max, np.ptp, np.sum, np.mean, np.std, np.var, len),
    lambda values: np.std(values, ddof=1),
    lambda values: np.var(values, ddof=1),
    lambda values: np.std(values, ddof=1) / np.sqrt(len(values)),
)
# Published totals are rounded, and often take in a few rows that the table leaves out.
_TOTAL_SLACK = 0.02
# With fewer rows, one column's last value may be the sum of the others by chance.
_ROWS_FOR_ONE_SUM = 9
_LONGEST_SECTION = 10_000
_LISTED_ROWS = 30


class Summaries:
    """`pairs` has a row for each row of the table: x and y, with NaN for a gap."""

    def __init__(self, pairs: Floats, extract: Extract) -> None:
        self._pairs, self._rows = pairs, extract.columns[0].rows
        self._labels, self._apart, self._notes = extract.labels, extract.apart, extract.notes
        self._kind_of = cache(kind_of)
        self._is_data = np.ones(len(pairs), dtype=bool)
        self._is_complete = np.isfinite(pairs[:, 0]) & np.isfinite(pairs[:, 1])
        self._is_plain = np.isfinite(pairs[:, 0]) | np.isfinite(pairs[:, 1])
        self._is_plain[list(self._labels)] = False
        plain = np.flatnonzero(self._is_plain)
        first, last = (int(plain[0]), int(plain[-1])) if len(plain) else (0, len(pairs))
        self._inside = range(min(first, SUMMARY_ROWS), max(last + 1, len(pairs) - SUMMARY_ROWS))
        """What lies between the labelled rows at the top and those at the bottom."""
        self._places: dict[str, list[int]] = defaultdict(list)
        for position in sorted(self._labels):
            self._places[self._labels[position]].append(position)

    def find(self, certain: set[int]) -> list[int]:
        """The positions of the summaries. Raises UserError where a row may or may not be one."""
        self._is_data[list(certain)] = False
        self._prove()
        kept = [position for places in self._places.values() for position in self._judge(places)]
        if kept:
            rows = row_list([self._rows[position] for position in sorted(kept)])
            self._notes.append(f"Kept {rows} as data, despite a word such as total or average.")
        self._refuse_workings()
        self._refuse_unlabelled()
        return [int(position) for position in np.flatnonzero(~self._is_data)]

    def _prove(self) -> None:
        following = {
            position: after
            for places in self._places.values()
            for position, after in zip(places, [*places[1:], len(self._pairs)], strict=True)
        }
        start, last = 0, -1
        for position in sorted(self._labels):
            is_stacked = last == position - 1 >= 0
            start = start if is_stacked else last + 1
            if self._is_data[position] and self._is_candidate(position, is_stacked):
                blocks = self._blocks(position, start, following[position])
                self._is_data[position] = not (
                    (is_stacked and is_bare(self._labels[position]))
                    or any(self._sums_up(position, block) for block in blocks)
                )
            if not self._is_data[position]:
                last = position

    def _is_candidate(self, position: int, is_stacked: bool) -> bool:
        """Max and SD are also a person and a state, so their place must speak against them."""
        if self._kind(position) is not Kind.DOUBTFUL:
            return True
        is_at_edge = position not in self._inside and bool(self._is_complete[position])
        return is_stacked or is_at_edge or position in self._apart

    def _blocks(self, position: int, start: int, end: int) -> Iterator[Floats]:
        """What a row may sum up: the section above it, the one below it, or the whole table."""
        for section in (slice(start, position), slice(position + 1, end)):
            if section.stop - section.start <= _LONGEST_SECTION:
                yield self._pairs[section][self._is_data[section]]
        if position not in self._inside:
            is_used = self._is_plain.copy()
            inside = slice(self._inside.start, self._inside.stop)
            is_used[inside] = self._is_data[inside]
            yield self._pairs[is_used]

    def _sums_up(self, position: int, block: Floats) -> bool:
        row, kind = self._pairs[position], self._kind(position)
        if not len(block) or np.isnan(row).all():
            return False
        if kind is not Kind.TOTAL:
            statistics = _MEAN if kind is Kind.MEAN else _STATISTICS
            return len(block) > 1 and any(all(_agreements(row, block, s)) for s in statistics)
        sums = _agreements(row, block, np.sum)
        if all(sums):
            return True
        means = _agreements(row, block, np.mean)
        if any(sums) and all(total or mean for total, mean in zip(sums, means, strict=True)):
            return True
        if len(block) < 3 or (position in self._inside and not is_bare(self._labels[position])):
            return False
        # One column is enough, since the other may be a rate, if its total towers over the rows.
        near = np.abs(row - np.nansum(block, axis=0)) <= _TOTAL_SLACK * np.abs(row)
        return all(means) or bool((near & _towers(row, block)).any())

    def _judge(self, places: list[int]) -> list[int]:
        """Settle the rows that have one label. Gives those that stay, if that is worth a note."""
        label, kind = self._labels[places[0]], self._kind(places[0])
        unproved = [position for position in places if self._is_data[position]]
        if len(places) > 1 and 2 * len(unproved) > len(places):
            if kind is Kind.TOTAL and is_bare(label):
                return self._refuse_complete(unproved)
            # A category, such as the rating "Average". What agreed did so by chance.
            self._is_data[[place for place in places if self._is_complete[place]]] = True
            return [] if kind is Kind.DOUBTFUL else places
        if len(places) > 1:
            return self._refuse_complete(unproved)
        (position,) = places
        is_outside = position not in self._inside
        if kind is Kind.DOUBTFUL:
            beside = [position - 1] if unproved else [position - 1, position + 1]
            is_marked = position in self._apart or any(map(self._is_summary, beside))
            # A lone Max may be a student who ties for the top in both columns.
            if not unproved and not is_marked and self._is_complete[position]:
                raise self._doubt(places)
            return self._refuse_complete(unproved) if is_marked and is_outside else []
        if is_outside or position in self._apart or ends_in_word(label):
            return self._refuse_complete(unproved)
        return unproved

    def _refuse_complete(self, unproved: list[int]) -> list[int]:
        """A row with a gap is left out in any case, so only the count of gaps depends on it."""
        if complete := [position for position in unproved if self._is_complete[position]]:
            raise self._doubt(complete)
        self._is_data[[place for place in unproved if is_bare(self._labels[place])]] = False
        return []

    def _is_summary(self, position: int) -> bool:
        return position in self._labels and not self._is_data[position]

    def _refuse_workings(self) -> None:
        """A few rows under the table's only summaries are more likely workings than data."""
        found = np.flatnonzero(~self._is_data)
        if not len(found) or found[-1] - found[0] >= len(found):
            return
        after = range(found[-1] + 1, len(self._pairs))
        if len(after) < min(SUMMARY_ROWS, int(found[0])):
            complete = [position for position in after if self._is_complete[position]]
            if complete:
                raise self._doubt(complete, "stands under a row of totals or averages")

    def _refuse_unlabelled(self) -> None:
        """A first or last row that adds up the rest is suspect under any name, or under none."""
        held = np.flatnonzero(self._is_data & ~np.isnan(self._pairs).all(axis=1))
        if len(held) <= MIN_ROWS:
            return
        # A sum and a mean may stand one under the other.
        edges = ((held[-2], held[:-2]), (held[-1], held[:-1]), (held[0], held[1:]))
        for position, others in edges:
            row, block = self._pairs[position], self._pairs[others]
            if not self._is_complete[position] or len(block) < MIN_ROWS:
                continue
            sums = np.array(_agreements(row, block, np.sum))
            is_enough = sums.all() or len(block) >= _ROWS_FOR_ONE_SUM
            if is_enough and (sums & _towers(row, block)).any():
                raise self._doubt([int(position)], "is the sum of the other rows")
            stands_out = position in self._apart or _has_more_decimals(row, block)
            if position == held[-1] and stands_out and all(_agreements(row, block, np.mean)):
                raise self._doubt([int(position)], "is the mean of the other rows")

    def _kind(self, position: int) -> Kind:
        return self._kind_of(self._labels[position])

    def _doubt(self, positions: Sequence[int], reason: str = "") -> UserError:
        rows = [str(self._rows[position]) for position in positions[:_LISTED_ROWS]]
        reason = reason or f'is labelled "{self._labels[positions[0]]}", like a total or an average'
        them = "it" if len(rows) == 1 else "such rows"
        return UserError(
            f"Row {rows[0]} {reason}, so it may not be data. Leave {them} out with "
            f"--drop-rows {','.join(rows)}, or keep every row with --drop-rows none."
        )


def _agreements(row: Floats, block: Floats, statistic: Statistic) -> list[bool]:
    """For each number in the row, whether it is its column's statistic, to the digits it shows."""
    verdicts = []
    for value, column in zip(row.tolist(), block.T, strict=True):
        if value == value:
            held = column[np.isfinite(column)]
            expected = statistic(held) if len(held) > 1 else held.sum()
            rounding = 0.5 * 10.0 ** -_decimals(value) + 1e-9 * abs(value)
            verdicts.append(len(held) > 0 and bool(abs(value - expected) <= rounding))
    return verdicts


def _decimals(value: float) -> int:
    mantissa, _, exponent = f"{value:.14e}".partition("e")
    return max(0, len(mantissa.rstrip("0").partition(".")[2]) - int(exponent))


def _towers(row: Floats, block: Floats) -> Mask:
    towers: Mask = np.abs(row) > 1.5 * np.nan_to_num(np.abs(block)).max(axis=0)
    return towers


def _has_more_decimals(row: Floats, block: Floats) -> bool:
    usual = max(map(_decimals, np.nan_to_num(block[-50:]).ravel().tolist()))
    return max(map(_decimals, row.tolist())) > usual + 1
