"""What the server tells Prometheus."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import accumulate

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Metric,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import CounterMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

_LATENESS_BOUNDS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, math.inf)


class Metrics(Collector):
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        # Plain numbers, because a Counter or a Histogram takes a lock on every step or tick.
        self.steps = 0
        self._wakings = [0] * len(_LATENESS_BOUNDS)
        self._lateness = 0.0

        def counter(name: str, description: str, *labels: str) -> Counter:
            return Counter(f"mazerace_{name}", description, labels, registry=registry)

        self._refusals = counter("refusals", "Refused steps, messages and requests", "reason")
        self.races = counter("races", "Races ended", "saved")
        self.faults = counter("room_faults", "Rooms ended by a bug")
        self.takeovers = counter("takeovers", "Rooms restored from the database")
        self.rooms_lost = counter("rooms_lost", "Rooms that another server took from us")
        self.failed_writes = counter("failed_writes", "Transactions that were not committed")
        self.passed_on = Gauge(
            "mazerace_passed_on", "Sockets being passed to other servers", registry=registry
        )
        registry.register(self)
        ProcessCollector(registry=registry)

    def watch(self, name: str, description: str, read: Callable[[], float]) -> None:
        Gauge(f"mazerace_{name}", description, registry=self._registry).set_function(read)

    def refused(self, reason: str) -> None:
        self._refusals.labels(reason).inc()

    def woken(self, seconds_late: float) -> None:
        self._wakings[bisect_left(_LATENESS_BOUNDS, seconds_late)] += 1
        self._lateness += seconds_late

    def collect(self) -> Iterator[Metric]:
        yield CounterMetricFamily("mazerace_steps", "Steps asked for", value=self.steps)
        bounds = map(floatToGoString, _LATENESS_BOUNDS)
        yield HistogramMetricFamily(
            "mazerace_tick_lateness_seconds",
            "How long after it was due a room was woken",
            buckets=list(zip(bounds, accumulate(self._wakings), strict=True)),
            sum_value=self._lateness,
        )

    def page(self) -> bytes:
        return generate_latest(self._registry)
