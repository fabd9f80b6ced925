"""What Classic's settings demand: which can never hold together, and which a given board misses."""

from collections.abc import Iterator

from ....interface.generator import Conflict, Miss
from ....interface.verdict import Verdict
from ....labels import counted
from .deduction import clues
from .rules import ClassicBoard
from .settings import MOST, ClassicSettings

# A solvable board has 2^nullity solutions.
NULLITY_OF_STYLE = {"any": range(MOST), "single": range(1), "few": range(1, 3), "many": range(3, MOST)}


def nullities(settings: ClassicSettings) -> range:
    """Returns the nullities that the settings allow. A solvable board has 2^nullity solutions."""
    style = _style(settings)
    lowest_rank = settings.switches.bit_length() if settings.forbid_duplicates else 1 + settings.fewest_dummies
    return range(
        max(style.start, settings.switches - settings.states), min(style.stop, settings.switches - lowest_rank + 1)
    )


def _style(settings: ClassicSettings) -> range:
    """Returns the nullities that are asked for. A door that can be reasoned out has one solution."""
    return NULLITY_OF_STYLE["single" if settings.unique or settings.deducible else settings.solution_style]


def pars(settings: ClassicSettings) -> range:
    """Returns the pars that the settings allow, whatever the window.

    A shortest solution and the dummies are independent.
    """
    rank = settings.switches - nullities(settings).start
    if settings.dummies == "none" and nullities(settings) == range(1):
        return range(rank, rank + 1)
    return range(max(1, -(-must_flip(settings) // settings.sizes()[-1])), rank - settings.fewest_dummies + 1)


def must_flip(settings: ClassicSettings) -> int:
    """Counts the lasers that every solution has to flip."""
    start = settings.start_values()
    return sum(a != b for a, b in zip(start, settings.goal_values())) if start else 1


def conflicts(settings: ClassicSettings) -> Iterator[Conflict]:
    yield from _shape_conflicts(settings)
    if settings.deducible:
        yield from _deduction_conflicts(settings)
    yield from _count_conflicts(settings)
    yield from _par_conflicts(settings)


def _shape_conflicts(settings: ClassicSettings) -> Iterator[Conflict]:
    sizes = settings.sizes()
    lasers = counted(settings.states, "laser")
    any_size = dict(states_per_switch_min=0, states_per_switch_max=0, forbid_single_state=False, forbid_all_state=False)
    if not must_flip(settings):
        yield Conflict("start equals the goal, so the door would start open; change one", {"start": "mixed"})
    if not sizes:
        message = f"no lever can flip at least {sizes.start} and at most {sizes.stop - 1} of {lasers}"
        yield Conflict(f"{message}; loosen states_per_switch or the filters", any_size)
    if list(sizes) == [settings.states] and (must_flip(settings) < settings.states or settings.dummies == "require"):
        message = "levers that all flip every laser allow only an opposite start, and no dummy"
        yield Conflict(f"{message}; loosen states_per_switch or the filters", any_size)
    if len(sizes) == 1 and sizes[0] % 2 == 0 and settings.start != "mixed" and must_flip(settings) % 2:
        message = f"levers that each flip {sizes[0]} lasers cannot flip an odd number in all"
        yield Conflict(f"{message}; widen states_per_switch or change the start", any_size)
    if settings.forbid_duplicates and (different := settings.rules_of_size(sizes)) < settings.switches:
        message = f"{lasers} allow only {counted(different, 'different lever')} of this shape"
        yield Conflict(f"{message}; add lasers or turn off forbid_duplicates", {"forbid_duplicates": False})
    if settings.overlap_min > (most := settings.switches * sizes[-1] // 2):
        message = f"these levers can share at most {counted(most, 'laser')}"
        yield Conflict(f"{message}; lower overlap_min or raise states_per_switch_max", {"overlap_min": most})


def _deduction_conflicts(settings: ClassicSettings) -> Iterator[Conflict]:
    relaxed = {"deducible": False}
    if settings.solution_style in ("few", "many"):
        message = f"a deducible door has one solution, which contradicts solution_style {settings.solution_style}"
        yield Conflict(f"{message}; change it or turn off deducible", relaxed)
    if settings.switches > settings.states:
        message = f"a deducible door needs a laser for each lever, but has {settings.states} for {settings.switches}"
        yield Conflict(f"{message}; add lasers, remove levers or turn off deducible", relaxed)
    if settings.switches == settings.states and len(settings.sizes()) == 1 and settings.sizes()[0] % 2 == 0:
        message = (
            f"{settings.states} levers that each flip {settings.sizes()[0]} of as many lasers have no one solution"
        )
        yield Conflict(f"{message}; widen states_per_switch, add a laser or turn off deducible", relaxed)


def _count_conflicts(settings: ClassicSettings) -> Iterator[Conflict]:
    style = settings.solution_style
    extra = settings.switches - settings.states
    if settings.unique and style in ("few", "many"):
        yield Conflict(f"unique contradicts solution_style {style}; change one", {"solution_style": "single"})
    if nullities(settings):
        return
    if extra >= _style(settings).stop:
        message = f"{settings.switches} levers on {settings.states} lasers give at least {2**extra:,} solutions"
        advice = "add lasers, remove levers or allow more solutions"
    else:
        message = f"{settings.switches} levers are too few for {style} solutions with these rules"
        advice = "add levers or change solution_style"
    yield Conflict(f"{message}; {advice}", {"unique": False, "deducible": False, "solution_style": "any"})


def _par_conflicts(settings: ClassicSettings) -> Iterator[Conflict]:
    possible = pars(settings)
    window = settings.window
    chosen = len(settings.levers())
    if not possible or possible[-1] * settings.sizes()[-1] < must_flip(settings):
        message = f"the levers that a solution can use cannot flip all {must_flip(settings)} lasers"
        relaxed = dict(states_per_switch_max=0, forbid_all_state=False, dummies="allow")
        yield Conflict(f"{message}; add levers or let them flip more", relaxed)
    reach = f"the other settings allow par {window._replace(low=possible[0], high=possible[-1])}"
    if chosen and chosen not in possible:
        yield Conflict(f"solution has {counted(chosen, 'lever')}, but {reach}; change one of them", {"solution": ""})
    if chosen and window.distance(chosen):
        message = f"solution has {counted(chosen, 'lever')}, but par must be {window}; change one"
        yield Conflict(message, window.moved_to(chosen, chosen))
    if window.low > possible[-1] or window.high < possible[0]:
        nearest = possible[-1] if window.low > possible[-1] else possible[0]
        yield Conflict(f"par {window} is out of reach: {reach}; change one of them", window.moved_to(nearest, nearest))


def misses(settings: ClassicSettings, board: ClassicBoard, verdict: Verdict) -> Iterator[Miss]:
    style = NULLITY_OF_STYLE[settings.solution_style]
    nullity = len(board.system.free)
    if nullity not in style:
        message = f"it has {counted(verdict.solution_count, 'solution')}, which is not {settings.solution_style}"
        distance = max(style.start - nullity, nullity - style[-1])
        yield Miss("solution_style", f"{message}; change the number of levers or loosen their shape", distance)
    yield from _wiring_misses(settings, board)
    if settings.dummies != "allow":
        dummies = board.dummies(verdict.solution)
        if bool(dummies) != (settings.dummies == "require"):
            yield Miss("dummies", f"it has {counted(len(dummies), 'dummy lever')}; set dummies to allow, or change par")
    if settings.start_values() not in (None, board.start):
        yield Miss("start", f"the start is not {settings.start}; change it, or loosen the levers' shape")
    if (levers := settings.levers()) and not (len(levers) == verdict.par and _wins(board, levers)):
        yield Miss("solution", f"{settings.solution} is not a shortest solution; add lasers or choose fewer levers")


def _wiring_misses(settings: ClassicSettings, board: ClassicBoard) -> Iterator[Miss]:
    sizes = settings.sizes()
    if misshapen := sum(len(rule) not in sizes for rule in board.switches):
        message = f"{counted(misshapen, 'lever')} did not keep to {sizes.start} to {sizes.stop - 1} lasers"
        yield Miss("states_per_switch", f"{message}; loosen states_per_switch or the filters", misshapen)
    if settings.forbid_duplicates and board.duplicates:
        message = f"it has {counted(board.duplicates, 'twin lever')}; add lasers or turn off forbid_duplicates"
        yield Miss("forbid_duplicates", message, board.duplicates)
    if board.overlap < settings.overlap_min:
        message = f"overlap is {board.overlap}, below {settings.overlap_min}; lower it or let levers flip more"
        yield Miss("overlap_min", message, settings.overlap_min - board.overlap)
    if settings.deducible and (unsettled := len(board.switches) - len(list(clues(board.switches)))):
        message = (
            f"{counted(unsettled, 'lever')} cannot be reasoned out; loosen the levers' shape or turn off deducible"
        )
        yield Miss("deducible", message, unsettled)


def _wins(board: ClassicBoard, levers: list[int]) -> bool:
    flips = [sum(state in board.switches[lever] for lever in levers) for state in range(len(board.start))]
    return all((start + times) % 2 == goal for start, times, goal in zip(board.start, flips, board.goal))
