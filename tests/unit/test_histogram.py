import random

import prometheus_client

from reenvio.runtime.histogram import Histogram


def test_it_gives_the_samples_that_prometheus_s_own_does():
    chance, bounds = random.Random(1), (0.01, 0.5, 1, 300)
    ours = Histogram("compared", "About.", bounds)
    theirs = prometheus_client.Histogram("compared", "About.", buckets=bounds, registry=None)
    for value in [*bounds, 0, 1e6, *(chance.lognormvariate(0, 3) for _ in range(200))]:
        ours.observe(value)
        theirs.observe(value)
    [found], [expected] = ours.collect(), theirs.collect()
    assert found.samples == [each for each in expected.samples if each.name != "compared_created"]
