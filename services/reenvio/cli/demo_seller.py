"""The demo of `reenvio dev`: a seller with three receivers, a marketplace and a panel, set up through the HTTP API."""

import json
import shlex
from collections.abc import Iterable, Mapping
from contextlib import AsyncExitStack
from dataclasses import replace
from pathlib import Path

import aiohttp
from rich.text import Text

from reenvio.cli.demo_api import ENDPOINTS, DemoAccount
from reenvio.cli.demo_catalogue import CHARGES, STATUSES
from reenvio.cli.demo_marketplace import CHILDREN, MARKETPLACE, set_up_marketplace
from reenvio.cli.demo_panel import DemoPanel
from reenvio.cli.demo_receivers import RECEIVERS, start_receivers
from reenvio.cli.local.ports import kept_port
from reenvio.cli.local.reenvio_process import REENVIO
from reenvio.cli.local.safe_files import write_private
from reenvio.runtime.settings import Settings

ACCOUNT, ADDRESS = "loja_demo", "ana@loja-demo.test"
RETRY_SCHEDULE = ["2s", "3s", "5s"]
_NOTIFICATIONS = "/v1/me/notifications"


class Demo:
    """The demo. The seller's API key and the servers' ports are kept in `folder`, so that a restart reuses them."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        self._folder = folder
        self.panel = DemoPanel(kept_port(folder / "panel-port"))

    async def start(self, started: AsyncExitStack, settings: Mapping[str, str], *, with_mail: bool) -> Text:
        """Set up the demo and return instructions for the user. Its servers run until `started` closes."""
        self._settings, self._url = settings, settings["REENVIO_URL"]
        receivers = await start_receivers(started, kept_port(self._folder / "port"))
        headers = {"Authorization": f"Bearer {settings['REENVIO_ADMIN_TOKEN']}"}
        http = await started.enter_async_context(aiohttp.ClientSession(self._url, headers=headers))
        self._seller = seller = DemoAccount(http, ACCOUNT)
        key = await self._seller_key()
        await _register(seller, receivers, RECEIVERS)
        await self._describe_types()
        for charge, statuses in CHARGES:
            await seller.publish_charge(charge, statuses)
        live_link = await self._begin_live_outage(receivers) if with_mail else None
        await self.panel.start(started, {"/": await set_up_marketplace(http, receivers), "/seller": seller})
        return self._guide(key, await seller.portal_link(), receivers, live_link)

    async def _begin_live_outage(self, receivers: str) -> str:
        """Cause a mail, which only live mode does, and return a link to that mode's dashboard."""
        live = replace(self._seller, mode="live")
        if not (await live.call("GET", _NOTIFICATIONS))["notify_emails"]:
            await live.call("PATCH", _NOTIFICATIONS, {"notify_emails": [ADDRESS]})
        if Settings.read(self._settings).allow_http:
            await _register(live, receivers, ["broken"])
            await live.publish_charge({"amount": 1990}, ["paid"])
        return await live.portal_link()

    async def _seller_key(self) -> str:
        """Return the previous run's API key if it still works, and otherwise a new one."""
        kept, seller = self._folder / "key", self._seller
        if kept.exists():
            async with seller.http.get(ENDPOINTS, headers={"Authorization": f"Bearer {kept.read_text()}"}) as response:
                if response.ok:
                    return kept.read_text()
        if await seller.exists():
            key = (await seller.call("POST", f"/v1/admin/accounts/{ACCOUNT}/keys", {"mode": "test"}))["key"]
        else:
            key = (await seller.create("Loja Demo"))["api_keys"]["test"]
        write_private(kept, key)
        return str(key)

    async def _describe_types(self) -> None:
        """Fill the catalogue if it is empty. One that exists is left alone, since it may have been edited."""
        seller = self._seller
        if not (await seller.call("GET", "/v1/event-types"))["data"]:
            for status, (description, charge) in STATUSES.items():
                entry = {"description": description, "example": seller.event(charge, status)["data"]}
                await seller.call("PUT", f"/v1/admin/event-types/charge.{status}", entry)

    def _guide(self, key: str, link: str, receivers: str, live_link: str | None) -> Text:
        settings = self._settings
        event = shlex.quote(
            json.dumps(self._seller.event({"id": "ch_1", "amount": 1990}, "paid"), separators=(",", ":"))
        )
        admin = shlex.quote(f"Authorization: Bearer {settings['REENVIO_ADMIN_TOKEN']}")
        topics = settings.get("REENVIO_EVENT_TOPICS") or f"{settings['REENVIO_TOPIC_PREFIX']}.events"
        sections = {
            f"The demo seller, {ACCOUNT}, in test mode": [
                f"API key    {key}",
                f"Dashboard  {link}",
                *(f"{receivers + '/' + name:31} {each.description}" for name, each in RECEIVERS.items()),
            ],
            f"The demo marketplace, {MARKETPLACE}, with its dashboard in a frame of a platform's panel": [
                f"Panel      {self.panel.url}",
                f"Children   {', '.join(CHILDREN)}",
            ],
            "Publish an event": [
                f"curl {self._url}/v1/admin/events -H {admin} -H 'Content-Type: application/json' -d {event}"
            ],
            "Or write it straight to Kafka": [
                f"echo {event} | kcat -P -b {settings['REENVIO_KAFKA_BROKERS']}"
                f" -t {shlex.quote(topics.split(',')[0].strip())} -k ch_1"
                " -X partitioner=murmur2_random"  # so that the charge has the partition that the API gives it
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


async def _register(seller: DemoAccount, receivers: str, names: Iterable[str]) -> None:
    for name in names:
        await seller.register(f"{receivers}/{name}", RECEIVERS[name].description, retry_schedule=RETRY_SCHEDULE)
