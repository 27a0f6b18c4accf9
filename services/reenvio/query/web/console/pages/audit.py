"""The page that lists the audit, with the API's filters. A seller can also be given by name."""

from aiohttp import web
from msgspec.structs import replace

from reenvio.model.errors import Invalid, Mistakes
from reenvio.query.operations.access.audit import AuditQuery, list_audit
from reenvio.query.operations.accounts.accounts import search_accounts
from reenvio.query.operations.accounts.store import AccountStore
from reenvio.query.web.console.audit_links import subjects
from reenvio.query.web.console.context import ConsoleContext
from reenvio.query.web.ui.list_filters import in_use, pasted, read_filters

_MOST_OFFERED = 10  # sellers whose name also matches


async def show(context: ConsoleContext) -> web.Response:
    try:
        with Mistakes() as mistakes:
            with mistakes.noted():
                account, *others = await _sellers(context.backend.accounts, pasted(context.form.get("account", "")))
            query = read_filters(context, AuditQuery)
        entries = await list_audit(context.backend, query := replace(query, account=account or None))
    except Invalid as refusal:
        return context.page("audit", refusals=[refusal], filtered={}, entries=None, others=[])
    return context.page(
        "audit",
        filtered=in_use(replace(query, account=context.name_of(account) or query.account)),
        entries=entries,
        subjects=await subjects(context, entries.data),
        chosen=account,
        others=others,
    )


async def _sellers(accounts: AccountStore, typed: str) -> list[str]:
    """Return the ids that the text may mean, the likeliest first. A closed account has only its id."""
    if not typed or accounts.get(typed):
        return [typed]
    await accounts.directory.catch_up()
    if found := await search_accounts(accounts, typed, 1 + _MOST_OFFERED):
        return [each.id for each in found]
    raise Invalid("No seller has that id or name", field="account", reason="no_such_seller")
