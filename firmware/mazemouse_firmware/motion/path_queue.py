"""The foreground's end of the chain of segments. The chain always ends in a stop."""

from math import sqrt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .path.segment import Segment
    from .tick.path_tracker import PathTracker

_SPARE_TICKS = 2  # the tick may come between a check and the change that follows it


class PathQueue:
    """The tick may interrupt any line here, so speeds are raised from the far end back."""

    def __init__(self, tracker: "PathTracker") -> None:
        self._tracker = tracker
        self._segments = [tracker.segment]

    def remaining(self) -> int:
        """The length still to drive. It is asked often, so it allocates nothing."""
        tracker = self._tracker
        segment: "Segment | None" = tracker.segment
        length = -tracker.done
        if segment is not tracker.segment:  # the tick came between those two lines
            return self.remaining()
        while segment:
            length += segment.length
            segment = segment.next
        return length

    def extend(self, segments: "list[Segment]") -> None:
        self._drop_passed()
        self._segments += segments
        _link(self._segments)

    def has_room(self, back: int, entry_speed: int, accel: int, ticks: int = _SPARE_TICKS) -> bool:
        """Whether, so many ticks from now, it could still leave the path `back` from its end."""
        speed = self._tracker.speed
        braking = (speed * speed - entry_speed * entry_speed) // (5 * accel // 2)
        return self.remaining() - back >= max(braking, ticks * speed)

    def divert(self, back: int, segments: "list[Segment]") -> bool:
        """Leave the path `back` from its end, where it is straight, if there is time."""
        _link(segments)
        entry_speed = _entry_speed(segments[0])
        self._drop_passed()
        kept, cut = list(self._segments), back
        while len(kept) > 1 and cut > kept[-1].length:
            cut -= kept.pop().length
        last = kept[-1]

        # From here to the splice nothing allocates, so no garbage collection can delay it.
        if not self.has_room(back, entry_speed, last.accel):
            return False
        last.exit_speed = entry_speed
        last.length -= cut
        last.next = segments[0]

        self._segments = kept + segments
        _link(self._segments)
        return True

    def hold(self, accel: int) -> None:
        """Brake to rest wherever that may be. The path is of no more use."""
        for segment in self._segments:
            segment.accel, segment.top_speed = accel, 0

    def _drop_passed(self) -> None:
        """And unlink them, or one stale pointer would keep the whole path since in the heap."""
        while self._segments[0] is not self._tracker.segment:
            self._segments.pop(0).next = None


def _link(segments: "list[Segment]") -> None:
    for index in range(len(segments) - 1, 0, -1):
        before, after = segments[index - 1], segments[index]
        before.next = after
        if before.direction == after.direction != 0:
            before.exit_speed = min(before.top_speed, _entry_speed(after))


def _entry_speed(segment: "Segment") -> int:
    """The fastest from which the robot can still slow down in time."""
    slowing = sqrt(float(segment.exit_speed) ** 2 + 2.0 * segment.accel * segment.length)
    return min(segment.top_speed, int(slowing))
