"""What can be said of a race as a whole."""

from collections.abc import Callable, Sequence

from .racers import HIGHEST, LOWEST, MEDIAN, Racer


def against_the_spread(racers: Sequence[Racer], epoch: int, error: Callable[[float], str]) -> str:
    """One racer beats another only if its worst seed beats the other's best."""
    whole = [racer for racer in racers if not any(racer.states[epoch]["diverged"])]
    tests = sorted(((racer.name.label, racer.states[epoch]["test"]) for racer in whole), key=lambda it: it[1][MEDIAN])
    if len(tests) < 2 or not epoch:
        return ""
    if len(whole[0].states[epoch]["diverged"]) == 1:
        return "One seed cannot tell a difference from luck."
    for winner, low in tests:
        for loser, high in reversed(tests):
            if low[HIGHEST] < high[LOWEST]:
                return (
                    f"Beyond the seeds' spread: the test error is at most {error(low[HIGHEST])} for {winner}, "
                    f"and at least {error(high[LOWEST])} for {loser}."
                )
    best, worst = (error(test[MEDIAN]) for _, test in (tests[0], tests[-1]))
    ranges = f"{error(min(test[LOWEST] for _, test in tests))} to {error(max(test[HIGHEST] for _, test in tests))}"
    medians = f"Every test error is {best}" if best == worst else f"Test errors of {best} to {worst}"
    return f"No winner. {medians}{', which is' if best == worst else ' are'} within the seeds' spread, {ranges}."


def sizes(racers: Sequence[Racer]) -> str:
    by_size = sorted(racers, key=lambda racer: racer.entrant["parameters"])
    counts = [racer.entrant["parameters"] for racer in by_size]
    if counts and counts[-1] > 1.1 * counts[0]:
        return f"{by_size[-1].name.label} has {counts[-1]:,} parameters, and {by_size[0].name.label} {counts[0]:,}."
    return f"Each has {' to '.join(f'{n:,}' for n in sorted({min(counts), max(counts)}))} parameters." if counts else ""
