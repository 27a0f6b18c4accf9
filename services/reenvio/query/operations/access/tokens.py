"""Operations that issue, list and revoke the operators' tokens."""

from msgspec import Struct
from msgspec.structs import asdict

from reenvio.model.accounts import hash_key
from reenvio.model.audit import Actor, Step, TokenRole
from reenvio.model.errors import Invalid, NotFound
from reenvio.model.times import format_time
from reenvio.query.operations.access.auditor import Auditor
from reenvio.query.operations.access.operator_tokens import OperatorToken, OperatorTokens
from reenvio.query.operations.access.reserved_names import is_reserved
from reenvio.query.operations.paging import Page, PageQuery, page_in_memory
from reenvio.query.operations.schemas import ActorName, RequestSchema, Time, checked_name
from reenvio.runtime.clock import new_id, new_operator_token, now

MAX_TOKENS = 1000


class NewToken(RequestSchema, kw_only=True):
    name: ActorName
    role: TokenRole


class TokenView(Struct):
    id: str
    name: str
    role: TokenRole
    hint: str
    created_at: Time


class IssuedToken(TokenView):
    token: str


async def issue_token(tokens: OperatorTokens, audit: Auditor, actor: Actor, body: NewToken) -> IssuedToken:
    """Issue a token with a role. It is shown this once."""
    text = new_operator_token(body.role)
    token = OperatorToken(new_id("tok"), checked_token_name(body.name), body.role, hash_key(text), text[-4:], now())
    await tokens.tail.catch_up()
    if len(tokens.by_id) >= MAX_TOKENS:
        message = f"An installation may have {MAX_TOKENS:,} tokens; revoke one first"
        raise Invalid(message, reason="too_many_tokens", most=MAX_TOKENS)
    await audit.write(actor, Step("token.create", target=token.id, detail=f"{token.name} ({token.role})"))
    await tokens.add(token)
    return IssuedToken(**asdict(_view(token)), token=text)


def checked_token_name(given: str) -> str:
    if is_reserved(name := checked_name(given, "name")):
        message = f"`name` cannot be {name!r}, which in the audit would look like an actor that is not a token"
        raise Invalid(message, field="name", reason="reserved_name")
    return name


async def list_tokens(tokens: OperatorTokens, query: PageQuery) -> Page[TokenView]:
    """List tokens, but for REENVIO_ADMIN_TOKEN."""
    await tokens.tail.catch_up()
    return known_tokens(tokens, query)


def known_tokens(tokens: OperatorTokens, query: PageQuery) -> Page[TokenView]:
    """List the tokens that this process has read, which works even while Kafka is down."""
    return page_in_memory(tokens.by_id.values(), query, _view)


async def revoke_token(tokens: OperatorTokens, audit: Auditor, actor: Actor, token_id: str) -> None:
    """Revoke a token, and end the sign-ins and portal links that were made with it."""
    await tokens.tail.catch_up()
    if (token := tokens.by_id.get(token_id)) is None:
        raise NotFound("Unknown token")
    await audit.write(actor, Step("token.revoke", target=token.id, detail=f"{token.name} ({token.role})"))
    await tokens.revoke(token_id)


def _view(token: OperatorToken) -> TokenView:
    return TokenView(token.id, token.name, token.role, token.hint, format_time(token.created_at))
