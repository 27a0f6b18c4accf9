"""The demo of `reenvio dev`: a seller with three receivers, set up through the HTTP API."""

import json
import secrets
import shlex
from collections.abc import Callable, Iterable, Mapping
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import aiohttp
from aiohttp import web
from rich.text import Text

from reenvio.cli.demo_catalogue import CHARGES, STATUSES
from reenvio.cli.local.ports import LOOPBACK, kept_port
from reenvio.cli.local.reenvio_process import REENVIO
from reenvio.cli.local.safe_files import write_private
from reenvio.model.encoding import encode
from reenvio.runtime.errors import Fatal
from reenvio.runtime.settings import Settings

ACCOUNT, ADDRESS = "loja_demo", "ana@loja-demo.test"
RETRY_SCHEDULE = ["2s", "3s", "5s"]
_ENDPOINTS, _NOTIFICATIONS = "/v1/me/webhook-endpoints", "/v1/me/notifications"


@dataclass(frozen=True)
class _Receiver:
    description: str
    status: Callable[[int], int]
    """Maps an attempt's number to the status that the receiver responds with."""


_RECEIVERS = {
    "healthy": _Receiver("Healthy: always answers 200", lambda attempt: 200),
    "flaky": _Receiver("Flaky: answers 503 twice, then 200", lambda attempt: 200 if attempt > 2 else 503),
    "broken": _Receiver("Broken: always answers 500", lambda attempt: 500),
}


class Demo:
    """The demo seller. Its API key and its receivers' port are kept in `folder`, so that a restart reuses them."""

    def __init__(self, folder: Path, settings: Mapping[str, str]) -> None:
        folder.mkdir(exist_ok=True)
        self._folder = folder
        self._settings = settings
        self._url = settings["REENVIO_URL"]

    async def start(self, started: AsyncExitStack, *, with_mail: bool) -> Text:
        """Set up the demo and return instructions for the user. The receivers run until `started` closes."""
        receivers = await self._start_receivers(started)
        headers = {
            "Authorization": f"Bearer {self._settings['REENVIO_ADMIN_TOKEN']}",
            "account": ACCOUNT,
            "mode": "test",
        }
        async with aiohttp.ClientSession(self._url, headers=headers) as self._http:
            key = await self._seller_key()
            await self._register(receivers, _RECEIVERS)
            await self._describe_types()
            for charge, statuses in CHARGES:
                await self._publish_charge(charge, statuses)
            link = await self._link("test")
            live_link = await self._begin_live_outage(receivers) if with_mail else None
        return self._guide(key, link, receivers, live_link)

    async def _begin_live_outage(self, receivers: str) -> str:
        """Cause a mail, which only live mode does, and return a link to that mode's dashboard."""
        self._http.headers["mode"] = "live"
        if not (await self._call("GET", _NOTIFICATIONS))["notify_emails"]:
            await self._call("PATCH", _NOTIFICATIONS, {"notify_emails": [ADDRESS]})
        if Settings.read(self._settings).allow_http:
            await self._register(receivers, ["broken"])
            event = _event({"id": f"ch_{secrets.token_hex(4)}", "amount": 1990}, "paid")
            await self._call("POST", "/v1/admin/events", event | {"mode": "live"})
        return await self._link("live")

    async def _link(self, mode: str) -> str:
        return str((await self._call("POST", f"/v1/admin/accounts/{ACCOUNT}/portal-links", {"mode": mode}))["url"])

    async def _start_receivers(self, started: AsyncExitStack) -> str:
        async def answer(request: web.Request) -> web.Response:
            attempt = int(request.headers.get("X-Attempt", 1))
            return web.Response(status=_RECEIVERS[request.path.removeprefix("/")].status(attempt))

        app = web.Application()
        app.add_routes(web.post(f"/{name}", answer) for name in _RECEIVERS)
        runner = web.AppRunner(app, access_log=None)
        await runner.setup()
        started.push_async_callback(runner.cleanup)
        port = kept_port(self._folder / "port")
        await web.TCPSite(runner, LOOPBACK, port).start()
        return f"http://{LOOPBACK}:{port}"

    async def _seller_key(self) -> str:
        """Return the previous run's API key if it still works, and otherwise a new one."""
        kept = self._folder / "key"
        if kept.exists() and await self._get_succeeds(_ENDPOINTS, Authorization=f"Bearer {kept.read_text()}"):
            return kept.read_text()
        if await self._get_succeeds(f"/v1/admin/accounts/{ACCOUNT}"):
            key = (await self._call("POST", f"/v1/admin/accounts/{ACCOUNT}/keys", {"mode": "test"}))["key"]
        else:
            account = await self._call("POST", "/v1/admin/accounts", {"id": ACCOUNT, "name": "Loja Demo"})
            key = account["api_keys"]["test"]
        write_private(kept, key)
        return str(key)

    async def _register(self, receivers: str, names: Iterable[str]) -> None:
        listed = await self._call("GET", f"{_ENDPOINTS}?limit=100")
        known = {endpoint["description"]: endpoint for endpoint in listed["data"]}
        for name in names:
            receiver = _RECEIVERS[name]
            url, endpoint = f"{receivers}/{name}", known.get(receiver.description)
            if endpoint is None:
                fields = {"url": url, "description": receiver.description, "retry_schedule": RETRY_SCHEDULE}
                await self._call("POST", _ENDPOINTS, fields)
            elif endpoint["url"] != url:
                await self._call("PATCH", f"{_ENDPOINTS}/{endpoint['id']}", {"url": url})

    async def _describe_types(self) -> None:
        """Fill the catalogue if it is empty. One that exists is left alone, since it may have been edited."""
        if not (await self._call("GET", "/v1/event-types"))["data"]:
            for status, (description, charge) in STATUSES.items():
                entry = {"description": description, "example": _event(charge, status)["data"]}
                await self._call("PUT", f"/v1/admin/event-types/charge.{status}", entry)

    async def _publish_charge(self, charge: dict[str, Any], statuses: list[str]) -> None:
        number = secrets.token_hex(4)
        for status in statuses:
            event = _event(charge | {"id": f"ch_{number}"}, status)
            await self._call("POST", "/v1/admin/events", event | {"order_code": f"or_{number}"})

    async def _get_succeeds(self, path: str, **headers: str) -> bool:
        async with self._http.get(path, headers=headers) as response:
            return response.ok

    async def _call(self, method: str, path: str, body: object = None) -> Any:
        async with self._http.request(method, path, data=body and encode(body)) as response:
            if not response.ok:
                raise Fatal(
                    f"The demo's {method} {path} got {response.status} (--no-demo leaves the demo out): "
                    + await response.text()
                )
            return await response.json()

    def _guide(self, key: str, link: str, receivers: str, live_link: str | None) -> Text:
        settings = self._settings
        event = shlex.quote(json.dumps(_event({"id": "ch_1", "amount": 1990}, "paid"), separators=(",", ":")))
        admin = shlex.quote(f"Authorization: Bearer {settings['REENVIO_ADMIN_TOKEN']}")
        topics = settings.get("REENVIO_EVENT_TOPICS") or f"{settings['REENVIO_TOPIC_PREFIX']}.events"
        sections = {
            f"The demo seller, {ACCOUNT}, in test mode": [
                f"API key    {key}",
                f"Dashboard  {link}",
                *(f"{receivers + '/' + name:31} {each.description}" for name, each in _RECEIVERS.items()),
            ],
            "Publish an event": [
                f"curl {self._url}/v1/admin/events -H {admin} -H 'Content-Type: application/json' -d {event}"
            ],
            "Or write it straight to Kafka": [
                f"echo {event} | kcat -P -b {settings['REENVIO_KAFKA_BROKERS']}"
                f" -t {shlex.quote(topics.split(',')[0].strip())} -k ch_1"
            ],
            "Forward new events to a server of your own": [
                f"REENVIO_URL={self._url} REENVIO_API_KEY={key} {shlex.join(REENVIO)} listen"
                " --forward-to http://localhost:3000"
            ],
            "List the attempts (add ?status=success, failed or dead)": [
                f"curl -H 'Authorization: Bearer {key}' '{self._url}/v1/webhook-deliveries'"
            ],
        }
        if live_link:
            sections["In live mode, the broken receiver's outage is mailed to the inbox"] = [f"Dashboard  {live_link}"]
        guide = Text()
        for title, lines in sections.items():
            guide.append(f"\n{title}\n", style="bold")
            guide.append("".join(f"  {line}\n" for line in lines), style="cyan")
        return guide


def _event(charge: dict[str, Any], status: str) -> dict[str, object]:
    return {
        "account": ACCOUNT,
        "mode": "test",
        "type": f"charge.{status}",
        "data": {"object": {"id": charge["id"], "status": status} | charge},
    }
