"""The demo's calls to the HTTP API, with the admin's token."""

import secrets
from dataclasses import dataclass
from typing import Any

import aiohttp

from reenvio.model.encoding import encode
from reenvio.model.types import Mode
from reenvio.runtime.errors import Fatal

ENDPOINTS = "/v1/me/webhook-endpoints"


@dataclass(frozen=True)
class DemoAccount:
    """Acts for one account in one mode. `http` has the API's address and the token."""

    http: aiohttp.ClientSession
    id: str
    mode: Mode = "test"

    async def call(self, method: str, path: str, body: object = None) -> Any:
        headers = {"account": self.id, "mode": self.mode}
        async with self.http.request(method, path, data=body and encode(body), headers=headers) as response:
            if not response.ok:
                raise Fatal(
                    f"The demo's {method} {path} got {response.status} (--no-demo leaves the demo out): "
                    + await response.text()
                )
            return await response.json()

    async def exists(self) -> bool:
        async with self.http.get(f"/v1/admin/accounts/{self.id}") as response:
            return response.ok

    async def create(self, name: str, **fields: object) -> Any:
        return await self.call("POST", "/v1/admin/accounts", {"id": self.id, "name": name} | fields)

    async def portal_link(self) -> str:
        return str((await self.call("POST", f"/v1/admin/accounts/{self.id}/portal-links", {"mode": self.mode}))["url"])

    async def register(self, url: str, description: str, **fields: object) -> None:
        """Add an endpoint, or give the one with this description its URL, whose port may have changed."""
        listed = await self.call("GET", f"{ENDPOINTS}?limit=100")
        endpoint = next((each for each in listed["data"] if each["description"] == description), None)
        if endpoint is None:
            await self.call("POST", ENDPOINTS, {"url": url, "description": description} | fields)
        elif endpoint["url"] != url:
            await self.call("PATCH", f"{ENDPOINTS}/{endpoint['id']}", {"url": url})

    async def publish_charge(self, charge: dict[str, Any], statuses: list[str]) -> None:
        number = secrets.token_hex(4)
        for status in statuses:
            event = self.event(charge | {"id": f"ch_{number}"}, status)
            await self.call("POST", "/v1/admin/events", event | {"order_code": f"or_{number}"})

    def event(self, charge: dict[str, Any], status: str) -> dict[str, object]:
        return {
            "account": self.id,
            "mode": self.mode,
            "type": f"charge.{status}",
            "data": {"object": {"id": charge["id"], "status": status} | charge},
        }
