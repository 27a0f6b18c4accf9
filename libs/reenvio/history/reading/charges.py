"""The query that finds a charge's state."""

from reenvio.history.reading import values
from reenvio.history.rows import Charge
from reenvio.history.sql.bodies import body_of, load_dictionaries
from reenvio.history.sql.charges import OF_ONE_CHARGE
from reenvio.history.sql.columns import postback_in, scope_key
from reenvio.history.sql.database import Queries
from reenvio.model.bodies import charge_state
from reenvio.model.types import Millis, Scope


class Charges(Queries):
    async def get(self, scope: Scope, code: str, since: Millis = 0) -> Charge | None:
        """Return None unless one of its events was accepted at `since` or later."""
        rows = await self._connection.fetch(OF_ONE_CHARGE, scope_key(*scope), code)
        if not any(row["accepted_at"] >= since for row in rows):
            return None
        marked = [(row, *values.marks(self._rules, row, row["id"], row["type"])) for row in rows]
        kept = [row for row, cancelled, erased in marked if not (cancelled or erased)]
        newest = next((row for row in kept if row["is_charge"]), None)
        await load_dictionaries(self._connection, [newest] if newest else [])
        return Charge(
            state=charge_state(body_of(newest), newest["charge_pointer"]) if newest else None,
            happened_at=newest["happened_at"] if newest else None,
            is_outdated=next(
                (erased for row, cancelled, erased in marked if row["is_charge"] and not cancelled), False
            ),
            postback=next(filter(None, map(postback_in, kept)), None),
            order_code=next((row["order_code"] for row in kept if row["order_code"]), None),
        )
