"""Ids and types that other systems have, or that mean something in JSON, a URL, a page, SQL or a spreadsheet."""

from urllib.parse import quote

from yarl import URL

LIKE_A_URL = "https://loja.test/or/9f8e7d6c5b4a?v=1"
TYPES = [
    *("evt_0a1b&7000001", "Q29i+/w==", "LOJA:COBRANCA_PAGA", 'a"b\\c', "\\", "100%", "%2F", "%", "_", "a?b#c", "{x}"),
    *("<b>", "'", "=1+1", "-y", "a;b", "a..b", ".a", "a/../b", "../../../../x", "/", "new", "batch", "portal"),
    *("hook_00", LIKE_A_URL, "a", '"' * 128),
]
IDS = [*TYPES, ".", "..", "a,b", "b,", "*", ',"data":']
NAMES = {id_: id_ if id_ in TYPES else "charge.paid" for id_ in IDS}  # each id's type


async def publish_all(seller):
    events = [seller.event(id=id_, type=type_, created_at="2026-03-01T12:00:00Z") for id_, type_ in NAMES.items()]
    await seller.stack.admin.post("/v1/admin/events/batch", {"events": events}, expect=202)


async def event_by_id(caller, event_id):
    """Fetch an event with nothing but percent-encoding, and no library's changes to the path."""
    url = URL(f"{caller.stack.url}/v1/events/{quote(event_id, safe='')}", encoded=True)
    async with caller.stack.http.get(url, headers=caller.headers) as answer:
        assert answer.status == 200, event_id
        return await answer.json()
