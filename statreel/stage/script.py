"""What a clip's class declares: its beats and its parameters."""

import dataclasses
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, cast

from statreel.errors import UserError, unknown_name


@dataclass(frozen=True)
class Beat:
    line: str | None
    after: str | None


def beat[F: Callable[..., None]](
    line: str | None = None, *, after: str | None = None
) -> Callable[[F], F]:
    """Make a method a beat. Beats play in the order written, or `after` the one named.

    Where the data decide the words, leave `line` out and call `self.say` first. A beat that says
    and plays nothing is left out.
    """
    if callable(line):
        raise UserError('Give @beat its line, as in @beat("The points come first.").')

    def mark(method: F) -> F:
        vars(method)["beat"] = Beat(line, after)
        return method

    return mark


def beats_of(clip: type) -> dict[str, Beat]:
    """In playing order. A subclass's beat of the same name takes its parent's place."""
    beats: dict[str, Beat] = {}
    for owner in reversed(clip.__mro__):
        for name, method in vars(owner).items():
            if isinstance(declared := getattr(method, "beat", None), Beat):
                beats[name] = declared
    order = list(beats)
    for name, declared in reversed(beats.items()):
        if declared.after is not None:
            order.remove(name)
            if declared.after not in order:
                raise unknown_name("beat", declared.after, order)
            order.insert(order.index(declared.after) + 1, name)
    return {name: beats[name] for name in order}


@dataclass(frozen=True)
class Parameter:
    default: float | None
    """None where the clip chooses from the data."""
    low: float | None
    high: float | None
    help: str

    def checked(self, name: str, given: object) -> float:
        whole = isinstance(self.default, int)
        try:
            value = math.nan if isinstance(given, bool) else float(cast(Any, given))
        except TypeError, ValueError, OverflowError:
            value = math.nan
        low = -math.inf if self.low is None else self.low
        high = math.inf if self.high is None else self.high
        if math.isfinite(value) and low <= value <= high and not (whole and value % 1):
            return int(value) if whole else value
        kind = "a whole number" if whole else "a number"
        limits = f" from {low:g} to {high:g}" if math.isfinite(low) or math.isfinite(high) else ""
        raise UserError(f'The parameter {name} must be {kind}{limits}, not "{given}".')


def parameter(
    default: float | None, help: str, low: float | None = None, high: float | None = None
) -> Any:
    """Declare a number that `--set` can change. A whole default allows only whole numbers."""
    return Parameter(default, low, high, help)


def parameters_of(clip: type) -> dict[str, Parameter]:
    """A subclass may give a parameter another default with a plain number."""
    found: dict[str, Parameter] = {}
    for owner in reversed(clip.__mro__):
        for name, value in vars(owner).items():
            if isinstance(value, Parameter):
                found[name] = value
            elif name in found:
                found[name] = dataclasses.replace(
                    found[name], default=found[name].checked(name, value)
                )
    return found
