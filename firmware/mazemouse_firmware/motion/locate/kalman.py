"""A Kalman filter in integers, for any states. It knows nothing of robots.

Each state has a unit of its own, fine enough that its standard deviation is some hundreds or
thousands. The products then fit MicroPython's small integers, which cost no allocation.
"""

from math import sqrt

from ...const import const

SLOPE_ONE = 1 << 6

_SLOPE_BITS = const(6)
_FACTOR_BITS = const(12)
_HALF_FACTOR = const(1 << (_FACTOR_BITS - 1))  # added before a shift, to round
_RATIO_BITS = const(8)
_MOST_HALF_SIGMAS = const(5)


class Kalman:
    """One measurement at a time:

        kalman.depends_on(state, slope)  # for each state that it depends on
        sigma = kalman.weigh(noise_sigma)
        kalman.update(measured - expected, sigma)  # unless that is too far out to believe

    Only the first `size` states are estimated. Lowering it fixes the rest as they stand.
    """

    def __init__(self) -> None:
        self.values: "list[int]" = []
        self.size = 0
        self._rows: "list[list[int]]" = []  # the covariance's lower triangle
        self._slopes: "list[int]" = []  # H, of the measurement in hand
        self._spread: "list[int]" = []  # P H', its covariance with each state

    def add_state(self, value: int, sigma: int) -> int:
        """Returns its number."""
        self._rows.append([0] * self.size + [sigma * sigma])
        self.values.append(value)
        self._slopes.append(0)
        self._spread.append(0)
        self.size += 1
        return self.size - 1

    def sigma(self, state: int) -> float:
        return sqrt(max(self._rows[state][state], 0))

    def restart(self, state: int, value: int, sigma: int) -> None:
        """Forget all that was known of a state."""
        rows = self._rows
        row = rows[state]
        for other in range(state):
            row[other] = 0
        for other in range(state + 1, self.size):
            rows[other][state] = 0
        self.values[state], row[state] = value, sigma * sigma

    def widen(self, state: int, variance: int) -> None:
        """Add process noise."""
        self._rows[state][state] += variance

    def couple(self, target: int, source: int, factor: int) -> None:
        """Predict that an error in `source` has added to that in the earlier state `target`.

        `factor` is Q12. This is P = F P F', for an F with one term off its diagonal.
        """
        rows = self._rows
        to_row, from_row = rows[target], rows[source]
        to_row[target] += (from_row[target] * factor + _HALF_FACTOR) >> _FACTOR_BITS
        for other in range(target):
            to_row[other] += (from_row[other] * factor + _HALF_FACTOR) >> _FACTOR_BITS
        for other in range(target + 1, source):
            rows[other][target] += (from_row[other] * factor + _HALF_FACTOR) >> _FACTOR_BITS
        for other in range(source, self.size):
            row = rows[other]
            row[target] += (row[source] * factor + _HALF_FACTOR) >> _FACTOR_BITS
        to_row[target] += (from_row[target] * factor + _HALF_FACTOR) >> _FACTOR_BITS

    def depends_on(self, state: int, slope: int) -> None:
        """`slope` is Q6: how much the measurement rises for each unit of the state."""
        if state < self.size:
            self._slopes[state] = slope

    def weigh(self, noise_sigma: int) -> int:
        """The standard deviation of the measurement about what is expected."""
        slopes, spread, variance = self._slopes, self._spread, noise_sigma * noise_sigma
        for state in range(self.size):
            spread[state] = 0
        for state in range(self.size):
            if slopes[state]:
                self._add_column(state, slopes[state])
        for state in range(self.size):
            if slopes[state]:
                variance += ((spread[state] >> _SLOPE_BITS) * slopes[state]) >> _SLOPE_BITS
                slopes[state] = 0
        return max(int(sqrt(abs(variance))), noise_sigma) + 1

    def update(self, innovation: int, sigma: int) -> None:
        """A measurement that is over 2.5 sigmas out counts for less, as if its noise were more."""
        values, spread = self.values, self._spread
        sigma = max(sigma, 2 * abs(innovation) // _MOST_HALF_SIGMAS)
        divisor = sigma << _SLOPE_BITS
        ratio = (innovation << _RATIO_BITS) // sigma
        for state in range(self.size):
            spread[state] = share = (spread[state] + divisor // 2) // divisor
            if share:
                values[state] += (share * ratio + (1 << (_RATIO_BITS - 1))) >> _RATIO_BITS
                _subtract(self._rows[state], share, spread)

    def _add_column(self, state: int, slope: int) -> None:
        rows, spread = self._rows, self._spread
        row = rows[state]
        for other in range(state):
            spread[other] += row[other] * slope
        for other in range(state, self.size):
            spread[other] += rows[other][state] * slope


def _subtract(row: "list[int]", share: int, shares: "list[int]") -> None:
    for column in range(len(row)):
        row[column] -= share * shares[column]
