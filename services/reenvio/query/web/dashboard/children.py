"""What the pages need to know about a marketplace's children, which they call sub-accounts."""

from collections.abc import Iterable

from reenvio.query.operations.history.attempts import AttemptQuery, list_attempts
from reenvio.query.web.dashboard.context import DashboardContext
from reenvio.query.web.ui.list_filters import pasted


def has_children(context: DashboardContext) -> bool:
    return bool(context.backend.accounts.directory.accounts.by_id.children_of(context.scope.account))


def chosen_account(context: DashboardContext) -> str | None:
    """Return the account that a list or a recovery is narrowed to."""
    return pasted(context.form.get("account", "")) or None


def is_about_children(context: DashboardContext, signs: Iterable[object]) -> bool:
    """Say whether a page offers the filter by account. A former parent is known by `signs`, such as a row's child."""
    return has_children(context) or any(signs) or chosen_account(context) is not None


async def is_child(context: DashboardContext, account_id: str) -> bool:
    """Say whether an id is that of a child, or of a former child whose attempts are still listed."""
    backend, scope = context.backend, context.scope
    if backend.accounts.directory.accounts.by_id.parents.get(account_id) == scope.account:
        return True
    if account_id == scope.account:
        return False
    return bool((await list_attempts(backend, scope, AttemptQuery(account=account_id, limit=1))).data)
