"""Which rules share a sweep."""

from reenvio.controls.records import Cancellation, Erasure, Pause
from reenvio.query.projector.sweep_plans import SweepId, after_failure, sweeps_for


def described(sweeps):
    return [(SweepId.read(id_).kind, SweepId.read(id_).group, len(rules)) for id_, rules in sweeps.items()]


def test_kinds_are_swept_apart_and_so_is_an_account_with_many_rules():
    controls = [Pause("pau_1", 0, "why"), Erasure("era_closed", 0, 0, "busy", whole_account=True)]
    for n, account in enumerate(["busy", "small", None] * 10 + ["busy", None] * 90 + ["other"]):
        controls.append(Cancellation(f"can_{n}", 9, "why", account, since=n))
        controls += [Erasure(f"era_{n}", 0, 0, account, event_ids=("evt",))] if account else []
    assert described(sweeps_for(controls)) == [
        ("closings", None, 1),
        ("cancellations", ("cancellations", "of busy"), 100),
        ("erasures", ("erasures", "of busy"), 100),
        ("cancellations", None, 11),
        ("erasures", None, 11),
        ("cancellations", ("cancellations", "of all accounts"), 100),
    ]


def test_a_sweep_that_fails_is_split_and_stays_in_its_queue():
    [windows] = sweeps_for(Cancellation(f"can_{n}", 9, "why", "loja", since=n) for n in range(25)).items()
    group = "cancellations", "of loja"
    assert described(after_failure(*windows)) == [("cancellations", group, 13), ("cancellations", group, 12)]
    [erasures] = sweeps_for(Erasure(f"era_{n}", 0, 0, "loja", event_ids=("evt",)) for n in range(3)).items()
    assert list(after_failure(*erasures)) == ["era_0", "era_1", "era_2"]
