"""The sender's connections, which rest on aiohttp's internals: when one is kept, reused, replaced and closed."""

import asyncio

import pytest

from reenvio.dispatcher.http import connection
from reenvio.dispatcher.http.sender import Post, Sender
from reenvio.model.urls import Url
from reenvio.runtime.settings import Settings
from tests.support.raw_receiver import RawReceiver, response, says, says_and_closes
from tests.support.stack import environment
from tests.support.values import NOON, account, attempt, endpoint, targets
from tests.support.waiting import eventually

OK = response(body=b"fine")


def new_sender(timeout):
    return Sender(Settings.read(environment(allow_networks="127.0.0.0/8", delivery_timeout=timeout)))


def post(sender, receiver):
    """A future of the result."""
    target = targets({"loja": account(endpoint(url=Url(receiver.url)))}, allow_http=True).resolve(attempt())
    result = asyncio.get_running_loop().create_future()
    sender.start([Post(target.request, attempt(), NOON, result.set_result)])
    return result


async def test_a_burst_s_connections_are_bounded_and_then_only_one_is_used(monkeypatch):
    monkeypatch.setattr(connection, "MAX_IDLE_CONNECTIONS", 5)
    sender = new_sender("60s")
    async with RawReceiver(says(OK)) as receiver, sender.open():
        await asyncio.gather(*(post(sender, receiver) for _ in range(8)))
        await eventually(lambda: len(receiver.open_connections) == 5)
        monkeypatch.setattr(connection, "MAX_IDLE_TIME", 1)
        while len(receiver.open_connections) > 1:
            assert (await post(sender, receiver)).excerpt == "fine"
            assert len(receiver.requests) < 500
        await eventually(lambda: not receiver.open_connections)
        assert receiver.connections < 11  # a stall of a second makes it dial again


async def test_an_old_connection_gets_no_further_post(monkeypatch):
    monkeypatch.setattr(connection, "MAX_AGE", 0)
    sender = new_sender("60s")
    async with RawReceiver(says(OK)) as receiver, sender.open():
        assert [(await post(sender, receiver)).status_code for _ in range(3)] == [200] * 3
        assert receiver.connections == 3


@pytest.mark.parametrize(
    ("second", "outcome", "connections"),
    [
        (says(response(500, body=b"no")), ("http_error", "no"), 1),
        (says(OK[:9], OK[9:-2], OK[-2:]), (None, "fine"), 1),
        (says(b"HTTP/1.1 100 Continue\r\n\r\n", OK), (None, "fine"), 1),
        (says(response(200, b"Connection: close")), (None, ""), 2),
        (says_and_closes(b"HTTP/1.1 200 OK\r\n\r\nall"), (None, "all"), 2),
        (says_and_closes(b""), (None, "fine"), 2),
        (says(), ("timeout", None), 2),
    ],
    ids=["whole", "in pieces", "after a 100", "the last", "ended by closing", "closed unanswered", "never"],
)
async def test_any_answer_on_a_reused_connection(second, outcome, connections):
    sender = new_sender("3s" if outcome[0] == "timeout" else "60s")
    async with RawReceiver(says(OK), second, says(OK)) as receiver, sender.open():
        results = [await post(sender, receiver) for _ in range(3)]
    assert [(each.error, each.excerpt) for each in results] == [(None, "fine"), outcome, (None, "fine")]
    assert receiver.connections == connections


async def test_an_answer_that_nobody_asked_for_is_not_taken_for_the_next_post_s():
    sender = new_sender("60s")
    async with RawReceiver(says(OK, OK), says(response(500))) as receiver, sender.open():
        await post(sender, receiver)
        await eventually(lambda: not receiver.open_connections)
        assert (await post(sender, receiver)).status_code == 500


async def test_closing_ends_the_posts_in_progress_without_a_result():
    sender = new_sender("60s")
    async with RawReceiver(says(OK), says()) as receiver:
        async with sender.open():
            await post(sender, receiver)
            results = [post(sender, receiver), post(sender, receiver)]
            await eventually(lambda: len(receiver.requests) == 3)
        await eventually(lambda: not receiver.open_connections)
    assert [each.done() for each in results] == [False, False]
