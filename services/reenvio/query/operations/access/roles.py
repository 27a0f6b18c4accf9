"""The sets of roles that a route or a page can admit. Each route table names one for every entry."""

from reenvio.model.audit import Actor, Role
from reenvio.model.errors import Forbidden

Roles = frozenset[Role]

ADMIN = Roles({"admin"})
SUPPORT = Roles({"admin", "support"})
PUBLISHER = Roles({"admin", "publisher"})
MONITOR = Roles({"admin", "support", "monitor"})
SELLER = Roles({"admin", "seller"})
SELLER_OR_SUPPORT = Roles({"admin", "seller", "support"})
READER = Roles({"admin", "seller", "reader"})


def require_role(actor: Actor, roles: Roles, what: str) -> None:
    if actor.role not in roles:
        needed = " or ".join(f"`{role}`" for role in sorted(roles))
        raise Forbidden(f"{what} needs the role {needed}, not `{actor.role}`", reason="role")
