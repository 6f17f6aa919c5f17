"""A Kalman filter in integers, for any states. It knows nothing of robots.

With states x, their covariance P, and a measurement z of slopes H and noise R:

    predict    P = F P F' + Q         `couple` for each term of F, and `add_noise` for Q
    weigh      S = H P H' + R         `depends_on` for each term of H, then `innovation_sigma`
    update     x = x + P H' (z - expected) / S
               P = P - P H' H P / S

Each state has a unit of its own, fine enough that its standard deviation is some hundreds or
thousands. The products then fit MicroPython's small integers, which cost no allocation.
"""

from math import sqrt

from ...const import const, made_at_boot
from ..units import SLOPE_BITS

FACTOR_BITS = 12
_HALF_FACTOR = 1 << (FACTOR_BITS - 1)  # added before a shift, to round
_RATIO_BITS = const(8)
_MOST_HALF_SIGMAS = const(5)


@made_at_boot
class Kalman:
    """One measurement at a time:

        kalman.depends_on(state, slope)  # for each state that it depends on
        sigma = kalman.innovation_sigma(noise_sigma)
        kalman.update(measured - expected, sigma)  # unless that is too far out to believe

    Only the first `size` states are estimated. Lowering it fixes the rest as they stand.
    """

    def __init__(self) -> None:
        self.values: "list[int]" = []
        self.size = 0
        self._rows: "list[list[int]]" = []  # the covariance's lower triangle
        self._slopes: "list[int]" = []  # H, of the measurement in hand
        self.updates = 0
        self._ph: "list[int]" = []  # P H', its covariance with each state

    def add_state(self) -> int:
        """Returns its number. `restart` gives it a value."""
        self._rows.append([0] * (self.size + 1))
        self.values.append(0)
        self._slopes.append(0)
        self._ph.append(0)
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

    def add_noise(self, state: int, variance: int) -> None:
        self._rows[state][state] += variance

    def couple(self, target: int, source: int, factor: int) -> None:
        """Predict that an error in `source` has added to that in the earlier state `target`.

        `factor` is Q12. This is P = F P F', for an F with one term off its diagonal.
        """
        rows = self._rows
        to_row, from_row = rows[target], rows[source]
        to_row[target] += (from_row[target] * factor + _HALF_FACTOR) >> FACTOR_BITS
        for other in range(target):
            to_row[other] += (from_row[other] * factor + _HALF_FACTOR) >> FACTOR_BITS
        for other in range(target + 1, source):
            rows[other][target] += (from_row[other] * factor + _HALF_FACTOR) >> FACTOR_BITS
        for other in range(source, self.size):
            row = rows[other]
            row[target] += (row[source] * factor + _HALF_FACTOR) >> FACTOR_BITS
        to_row[target] += (from_row[target] * factor + _HALF_FACTOR) >> FACTOR_BITS

    def depends_on(self, state: int, slope: int) -> None:
        """`slope` is Q6: how much the measurement rises for each unit of the state."""
        if state < self.size:
            self._slopes[state] = slope

    def innovation_sigma(self, noise_sigma: int) -> int:
        """The standard deviation of the measurement about what is expected."""
        slopes, ph, variance = self._slopes, self._ph, noise_sigma * noise_sigma
        for state in range(self.size):
            ph[state] = 0
        for state in range(self.size):
            if slopes[state]:
                self._add_column(state, slopes[state])
        for state in range(self.size):
            if slopes[state]:
                variance += ((ph[state] >> SLOPE_BITS) * slopes[state]) >> SLOPE_BITS
                slopes[state] = 0
        return max(int(sqrt(abs(variance))), noise_sigma) + 1

    def also_depends_on(self, state: int, sigma: int) -> int:
        """In step with a state that has just been restarted. Gives the innovation's new sigma."""
        variance = self._rows[state][state]
        self._ph[state] = variance << SLOPE_BITS
        return int(sqrt(sigma * sigma + variance))

    def update(self, innovation: int, sigma: int) -> None:
        """A measurement that is over 2.5 sigmas out counts for less, as if its noise were more."""
        values, ph = self.values, self._ph
        self.updates += 1
        sigma = max(sigma, 2 * abs(innovation) // _MOST_HALF_SIGMAS)
        divisor = sigma << SLOPE_BITS
        ratio = (innovation << _RATIO_BITS) // sigma
        for state in range(self.size):
            ph[state] = share = (ph[state] + divisor // 2) // divisor
            if share:
                values[state] += (share * ratio + (1 << (_RATIO_BITS - 1))) >> _RATIO_BITS
                _subtract(self._rows[state], share, ph)

    def _add_column(self, state: int, slope: int) -> None:
        rows, ph = self._rows, self._ph
        row = rows[state]
        for other in range(state):
            ph[other] += row[other] * slope
        for other in range(state, self.size):
            ph[other] += rows[other][state] * slope


def _subtract(row: "list[int]", share: int, shares: "list[int]") -> None:
    for column in range(len(row)):
        row[column] -= share * shares[column]
