"""Says in the user's language why a form was refused. It goes by a refusal's `reason` and `field`."""

from collections.abc import Sequence

from reenvio.model.errors import Refusal
from reenvio.query.web.ui.language import Language


def explain(refusal: Refusal, language: Language) -> str:
    """Word a refusal. One that has no translation keeps its English message, since only that names the cause."""
    values = {name: language.number(each) if isinstance(each, int) else each for name, each in refusal.values.items()}
    for key in (f"reason.{refusal.reason}", f"invalid.{refusal.field}", f"error.{refusal.status}.text"):
        if key in language.texts:
            detail = language.texts.get(f"detail.{refusal.reason}") if key.startswith("invalid.") else None
            return language.text(key, **values) + (f" {detail}." if detail else "")
    return str(refusal)


class Problems:
    """A form's refusals. A control takes its field's message, and the page shows the others at its top."""

    def __init__(self, refusals: Sequence[Refusal], language: Language) -> None:
        self.refusals = refusals
        self._left = {each.field: explain(each, language) for each in reversed(refusals)}

    def __bool__(self) -> bool:
        return bool(self.refusals)

    def concern(self, part: str) -> bool:
        """Say whether the name of a field at fault holds this text."""
        return any(part in (each.field or "") for each in self.refusals)

    def take(self, field: str) -> str | None:
        return self._left.pop(field, None)

    def take_rest(self) -> list[str]:
        rest, self._left = list(self._left.values()), {}
        return rest
