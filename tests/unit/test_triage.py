"""Which input records are deferred, and what a commit tells the next owner about them."""

import json
import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reenvio.fanout.deduplication import MAX_SPAN, WINDOW
from reenvio.fanout.progress import InputProgress
from reenvio.fanout.sources import Reader
from reenvio.fanout.triage import ROUND, Triage
from reenvio.kafka.offsets import Checkpoint
from reenvio.kafka.record_format import KafkaRecord
from reenvio.model.errors import Refusal
from reenvio.model.shares import POOL, SMALLEST_SHARE, Shares
from reenvio.model.source_mappings import read_mappings
from reenvio.model.times import HOUR, SECOND
from reenvio.runtime.settings import Settings
from tests.support.values import NOON

ALONE = SMALLEST_SHARE + POOL // 2
BEHIND = 10 * ROUND


class Partition:
    """Records whose key is their account, as the head of one partition meets them."""

    def __init__(self):
        self.triage = Triage(lambda record: record.key, Shares())
        self.progress = InputProgress(Checkpoint(0))

    def round(self, accounts, *, unread, now=NOON, times=None):
        """Return how many of each account's records are routed at once."""
        first, deferred = self.progress.head, []
        records = [
            KafkaRecord("events", 0, first + n, times[n] if times else now, now, account, size=1000)
            for n, account in enumerate(accounts)
        ]
        self.triage.begin_round(len(records), unread, now)
        routed = Counter(record.key for record in self.triage.to_route(records, self.progress, deferred))
        self.progress.advance_head(first + len(records), deferred, [])
        return routed


def test_a_burst_is_deferred_only_while_the_fanout_is_behind():
    burst = ["heavy"] * 1500 + ["quiet"] * 10
    assert Partition().round(burst, unread=0) == {"heavy": 1500, "quiet": 10}
    assert Partition().round(burst, unread=BEHIND) == {"heavy": ALONE, "quiet": 10}


def test_an_account_s_later_records_follow_its_deferred_ones_until_those_are_routed():
    partition = Partition()
    partition.round(["heavy"] * 1500, unread=BEHIND)
    assert partition.round(["heavy", "quiet"], unread=0, now=NOON + HOUR) == {"quiet": 1}
    partition.progress.finish_before(1500, [])
    assert partition.round(["heavy"], unread=0, now=NOON + HOUR) == {}
    partition.progress.finish_before(partition.progress.head, [])
    assert partition.round(["heavy"], unread=0, now=NOON + HOUR) == {"heavy": 1}


def test_events_that_built_up_are_no_burst_but_a_backfill_with_old_or_future_times_is():
    spread = [NOON - HOUR + 10 * number for number in range(3000)]
    assert Partition().round(["steady"] * 3000, unread=BEHIND, times=spread) == {"steady": 3000}
    for times in (spread, [each + 2 * HOUR for each in spread]):
        partition = Partition()
        partition.round([], unread=0, now=NOON - SECOND)
        assert partition.round(["backfill"] * 3000, unread=BEHIND, times=times) == {"backfill": ALONE}


@pytest.mark.parametrize("caught_up_before", [False, True])
def test_a_small_backlog_is_no_burst_either(caught_up_before):
    partition, spread = Partition(), [NOON - 100 * SECOND + 100 * number for number in range(1000)]
    if caught_up_before:
        partition.round([], unread=0, now=spread[0])
    partition.round(["in another partition"], unread=len(spread))
    partition.triage.begin_round(len(spread), 0, NOON)
    records = [KafkaRecord("events", 0, 0, each, NOON, "steady", size=1000) for each in spread]
    assert list(map(partition.triage.moment_of, records)) == spread


def test_deferred_records_get_a_turn_now_and_then_however_busy_the_head_is():
    triage, turns = Partition().triage, []
    for elapsed in range(0, 1000, 50):
        triage.begin_round(ROUND, BEHIND, NOON + elapsed)
        if triage.begin_deferred_turn(is_idle=False):
            turns.append((elapsed, triage.spare))
    assert turns == [(elapsed, ROUND // 4) for elapsed in (0, 250, 500, 750)]


def test_while_the_dispatchers_lag_a_round_has_nothing_to_spare():
    triage = Partition().triage
    triage.begin_round(1, 0, NOON, dispatchers_lag=True)
    assert triage.spare == 0


_ENDS = st.tuples(st.booleans(), st.sampled_from(["routed", "passed"]))  # whether it is deferred, and its end


@given(st.dictionaries(st.integers(0, 120), _ENDS, min_size=1), st.data())
def test_through_any_changes_of_owner_each_record_ends_once_and_only_routed_ones_are_marked(records, data):
    """The offsets have gaps, as transactions leave."""
    progress, ended, end = InputProgress(Checkpoint(0)), {}, max(records) + 1

    def finish(offsets):
        assert ended.keys().isdisjoint(offsets)
        ended.update((offset, records[offset][1]) for offset in offsets)
        return [offset for offset in offsets if ended[offset] == "passed"]

    while progress.offset < end:
        step = data.draw(st.integers(1, 30))
        if progress.has_deferred and (progress.head == end or data.draw(st.booleans())):
            position = min(progress.offset + step, progress.head)
            read = [offset for offset in sorted(records) if progress.offset <= offset < position]
            deferred = [offset for offset, is_so in zip(read, progress.are_deferred(read), strict=True) if is_so]
            progress.finish_before(position, finish(deferred))
        else:
            position = min(progress.head + step, end)
            read = [offset for offset in sorted(records) if progress.head <= offset < position]
            progress.count(read)
            passed = finish([offset for offset in read if not records[offset][0]])
            progress.advance_head(position, [offset for offset in read if records[offset][0]], passed)
        checkpoint = progress.checkpoint
        assert checkpoint.offset <= min(records.keys() - ended.keys(), default=end)
        routed = {offset for offset, how in ended.items() if how == "routed"}
        assert set(checkpoint.marked()) & records.keys() == routed
        if data.draw(st.booleans()):
            progress = InputProgress(Checkpoint.read(checkpoint.offset, checkpoint.metadata()))
            progress.count([offset for offset in sorted(records) if progress.base <= offset < progress.head])
    assert ended.keys() == records.keys()


def committed_after(offsets, routed, *, batch):
    progress = InputProgress(Checkpoint(0))
    for start in range(0, len(offsets), batch):
        progress.count(read := offsets[start : start + batch])
        progress.advance_head(read[-1] + 1, [], [offset for offset in read if offset not in routed])
    assert progress.checkpoint.offset == offsets[-1] + 1
    return set(Checkpoint.read(progress.offset, progress.checkpoint.metadata()).marked())


@pytest.mark.parametrize(
    ("gaps", "rejected"), [(0, 0), (0, 0.5), (0.5, 0), (0.5, 0.02)], ids=["plain", "rejects", "transactions", "both"]
)
def test_the_whole_window_and_little_more_is_marked_and_fits_a_commit(gaps, rejected):
    chance = random.Random(2)
    offsets = [offset for offset in range(4 * WINDOW) if chance.random() >= gaps]
    routed = {offset for offset in offsets if chance.random() >= rejected}
    marks = committed_after(offsets, routed, batch=1999) & set(offsets)
    assert routed & set(offsets[-WINDOW:]) <= marks <= routed & set(offsets[-WINDOW - 1000 :])


@pytest.mark.parametrize("offset", [3, 50])
def test_an_offset_that_was_moved_back_under_its_metadata_is_read_from_again(offset):
    progress = InputProgress(Checkpoint(offset, 10, 2**90 - 1))
    assert (progress.head, progress.checkpoint) == (offset, Checkpoint(offset, offset))


def test_a_vast_gap_in_the_offsets_ends_the_window():
    marks = committed_after([0, 1, 10**12], {0, 1, 10**12}, batch=2)
    assert marks == set(range(10**12 + 1 - MAX_SPAN, 10**12 + 1))


_REST = 'mode = { value = "live" }\ntype = { value = "paid" }\ndata = "/data"\n'
_READER = Reader(
    Settings(
        sources=read_mappings(
            f'[sources.pointer]\naccount = "/account"\n{_REST}[sources.key]\naccount = {{ key = true }}\n{_REST}'
            f'[sources.renamed]\naccount = {{ pointer = "/account", values = {{ "7" = "loja" }} }}\n{_REST}'
        )
    )
)


@pytest.mark.parametrize("topic", ["reenvio.events", "pointer", "key", "renamed"])
@pytest.mark.parametrize("start", [b"", b" \n", b"\xef\xbb\xbf", b"\0\0\0\0\1"])
def test_the_account_that_is_read_for_the_triage_is_the_event_s_however_it_is_written(topic, start):
    valid = 0
    for account in ('"loja"', '"l\\u006fja"', "7", "7.0", '"7"', "7.5", "null", '""', "[]", '"\\ud83d"', "9" * 30):
        for data in ("{}", '{"cut": "\\ud83d"}', '{"account": "other"}', "{", json.dumps("{}")):
            value = f'{{"data": {data}, "mode": "live", "type": "paid", "account": {account}}}'.encode()
            record = KafkaRecord(topic, 0, 0, NOON, NOON, b"keyed", start + value)
            found = _READER.account_of(record)
            try:
                assert found == _READER.read(record).event.account
                valid += 1
            except Refusal:
                assert isinstance(found, str)
    assert valid >= 15 or (topic, start[:1]) == ("reenvio.events", b"\0")
