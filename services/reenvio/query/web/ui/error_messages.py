"""Says in the user's language why a form was refused. It goes by a refusal's `reason` and `field`."""

from collections.abc import Sequence

from reenvio.model.errors import Conflict, Invalid, RateLimited, Refusal, Unavailable
from reenvio.query.web.ui.language import Language

# After these a form is shown again as it was typed, since it can be corrected or sent later.
FORM_REFUSALS = (Invalid, Conflict, RateLimited, Unavailable)


def explain(refusal: Refusal, language: Language) -> str:
    """Word a refusal. One that has no translation keeps its English message, since only that names the cause."""
    values = {name: language.number(each) if isinstance(each, int) else each for name, each in refusal.values.items()}
    reasons = f"reason.{refusal.field}.{refusal.reason}", f"reason.{refusal.reason}"
    for key in (*reasons, f"invalid.{refusal.field}", f"error.{refusal.status}.text"):
        if key in language.texts:
            detail = language.texts.get(f"detail.{refusal.reason}") if key.startswith("invalid.") else None
            return language.text(key, **values) + (f" {detail}." if detail else "")
    return str(refusal)


class Problems:
    """A form's refusals. A control takes its field's messages, and the page shows the others at its top."""

    def __init__(self, refusals: Sequence[Refusal], language: Language) -> None:
        self.refusals = [each for first in refusals for each in (first, *first.others)]
        self._left: dict[str | None, list[str]] = {}
        for field, text in dict.fromkeys((each.field, explain(each, language)) for each in self.refusals):
            self._left.setdefault(field, []).append(text)

    def __bool__(self) -> bool:
        return bool(self.refusals)

    @property
    def fields(self) -> list[str]:
        """List the fields at fault, with `oauth2` for any part of it."""
        return [each.field.partition(".")[0] for each in self.refusals if each.field]

    def take(self, field: str) -> list[str]:
        return self._left.pop(field, [])

    def take_rest(self) -> list[str]:
        rest, self._left = [text for texts in self._left.values() for text in texts], {}
        return rest
