"""`--report`: one self-contained page that replays a run."""

from .recorder import Recorder
from .report import write_report

__all__ = ["Recorder", "write_report"]
