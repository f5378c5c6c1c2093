"""Mark Glickman's Glicko-2 rating system. The Greek names are those of his description."""

from collections.abc import Callable, Sequence
from math import exp, hypot, log, pi, sqrt
from typing import NamedTuple

TAU = 0.5
_SCALE = 400 / log(10)
_TOLERANCE = 1e-6


class Rating(NamedTuple):
    rating: float
    deviation: float
    volatility: float


def after_games(own: Rating, games: Sequence[tuple[Rating, float]]) -> Rating:
    """The rating after one period. Each game is an opponent, and a score from 0 to 1."""
    information = surprise = 0.0
    for opponent, score in games:
        weight = 1 / sqrt(1 + 3 * (opponent.deviation / _SCALE / pi) ** 2)
        expected = 1 / (1 + exp(weight * (opponent.rating - own.rating) / _SCALE))
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (score - expected)
    phi = own.deviation / _SCALE
    sigma = _volatility(phi, own.volatility, 1 / information, surprise / information)
    phi = 1 / sqrt(1 / (phi**2 + sigma**2) + information)
    return Rating(own.rating + _SCALE * phi**2 * surprise, _SCALE * phi, sigma)


def after_rest(own: Rating, periods: int) -> Rating:
    """The same rating, less certain for each period without a game."""
    return own._replace(deviation=hypot(own.deviation, _SCALE * own.volatility * sqrt(periods)))


def _volatility(phi: float, sigma: float, variance: float, delta: float) -> float:
    start, spread = log(sigma**2), phi**2 + variance

    def slope(x: float) -> float:
        total = spread + exp(x)
        return exp(x) * (delta**2 - total) / (2 * total**2) - (x - start) / TAU**2

    if delta**2 > spread:
        end = log(delta**2 - spread)
    else:
        end = start - TAU
        while slope(end) < 0:
            end -= TAU
    return exp(_root(slope, start, end) / 2)


def _root(function: Callable[[float], float], a: float, b: float) -> float:
    """The Illinois method: false position, halving the value at an end that stays put."""
    at_a, at_b = function(a), function(b)
    while abs(b - a) > _TOLERANCE:
        c = a + (a - b) * at_a / (at_b - at_a)
        at_c = function(c)
        if at_c * at_b <= 0:
            a, at_a = b, at_b
        else:
            at_a /= 2
        b, at_b = c, at_c
    return a
