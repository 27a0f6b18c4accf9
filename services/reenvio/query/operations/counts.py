"""`Count`, the base of every number that is shown before a step: it says how far that number can be trusted."""

from datetime import tzinfo
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import fields

from reenvio.model.times import format_time, parse_window
from reenvio.runtime.clock import now

Behind = Annotated[int, Meta(description="If not 0, the history lacks records this old, and the count may be wrong.")]


class Count(Struct, kw_only=True, omit_defaults=True):
    """A subclass has the number itself as its first field. Each of its optional numbers is a remark on that."""

    history_behind_seconds: Behind = 0

    @property
    def size(self) -> int:
        return int(getattr(self, self.__struct_fields__[0]))

    @property
    def remarks(self) -> dict[str, int]:
        """Return those that are not 0, by name. Pages and commands word each with the text `count.<name>`."""
        names = (each.name for each in fields(self) if each.default == 0 and each.name not in Count.__struct_fields__)
        return {name: number for name in names if (number := getattr(self, name))}


def counted_until(since: str | None, until: str | None, zone: tzinfo) -> str | None:
    """End a window by now, so that the step which follows a count covers nothing that came after it. Raises Invalid.

    Where there is no window, or it has not begun, the end is left as it is.
    """
    moment, (start, end) = now(), parse_window(since, until, zone, ("from", "to"))
    if (start is None and end is None) or (start or 0) > moment:
        return until
    return format_time(moment if end is None else min(end, moment))
