"""What the server tells Prometheus."""

from collections.abc import Callable, Iterator

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    Metric,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import CounterMetricFamily
from prometheus_client.registry import Collector


class Metrics(Collector):
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        # A plain integer, because a Counter takes a lock on every step.
        self.steps = 0
        self._refusals = Counter(
            "mazerace_refusals",
            "Refused steps, messages and requests",
            ["reason"],
            registry=registry,
        )
        self.races = Counter("mazerace_races", "Races ended", ["saved"], registry=registry)
        self.faults = Counter("mazerace_room_faults", "Rooms ended by a bug", registry=registry)
        self.takeovers = Counter(
            "mazerace_takeovers", "Rooms restored from the database", registry=registry
        )
        self.rooms_lost = Counter(
            "mazerace_rooms_lost", "Rooms that another server took from us", registry=registry
        )
        self.failed_writes = Counter(
            "mazerace_failed_writes", "Transactions that were not committed", registry=registry
        )
        self.passed_on = Gauge(
            "mazerace_passed_on", "Sockets being passed to other servers", registry=registry
        )
        self.tick_lateness = Histogram(
            "mazerace_tick_lateness_seconds",
            "How long after it was due a room was woken",
            buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1),
            registry=registry,
        )
        registry.register(self)
        ProcessCollector(registry=registry)

    def watch(self, name: str, description: str, read: Callable[[], float]) -> None:
        Gauge(f"mazerace_{name}", description, registry=self._registry).set_function(read)

    def refused(self, reason: str) -> None:
        self._refusals.labels(reason).inc()

    def collect(self) -> Iterator[Metric]:
        yield CounterMetricFamily("mazerace_steps", "Steps asked for", value=self.steps)

    def page(self) -> bytes:
        return generate_latest(self._registry)
