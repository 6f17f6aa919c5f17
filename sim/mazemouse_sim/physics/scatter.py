"""The draws that make one robot or venue differ from the next."""

from ..streams import stream

_LEAST_FACTOR = 0.05  # a wild spread makes a poor robot, never one of negative mass


class Scatter:
    """Uniform draws. `spread` scales each end's distance from the nominal value."""

    def __init__(self, seed: int, name: str, spread: float) -> None:
        self._random = stream(seed, name)
        self._spread = spread

    def between(self, low: float, nominal: float, high: float) -> float:
        return nominal + self._spread * (self._random.uniform(low, high) - nominal)

    def plus(self, nominal: float, either_way: float) -> float:
        return self.between(nominal - either_way, nominal, nominal + either_way)

    def at_least_zero(self, nominal: float, either_way: float) -> float:
        return max(self.plus(nominal, either_way), 0.0)

    def factor(self, low: float, high: float) -> float:
        return max(self.between(low, 1, high), _LEAST_FACTOR)

    def times(self, nominal: float, percent: float) -> float:
        return nominal * self.factor(1 - percent / 100, 1 + percent / 100)

    def ratio(self, low: float, high: float) -> float:
        """As `factor`, but `spread` scales its logarithm, so that a wide range stays above 0."""
        return max(float(self._random.uniform(low, high) ** self._spread), _LEAST_FACTOR)

    def happens(self, chance: float) -> bool:
        """A spread below 1 makes it rarer. One above makes it no more common."""
        return self._random.random() < chance * min(self._spread, 1)

    def any_of(self, count: int) -> int:
        """From 0 to count - 1, whatever the spread."""
        return int(self._random.random() * count)
