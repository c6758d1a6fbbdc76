"""asyncio's own Windows event loop and transports, with a selector standing in for IOCP."""

import selectors
from asyncio.proactor_events import BaseProactorEventLoop


class _Proactor:
    def __init__(self):
        self._pending = []

    def set_loop(self, loop):
        self._loop = loop

    def recv(self, sock, size):
        return self._when(sock, selectors.EVENT_READ, lambda: sock.recv(size))

    def recv_into(self, sock, buffer):
        return self._when(sock, selectors.EVENT_READ, lambda: sock.recv_into(buffer))

    def send(self, sock, data):
        return self._when(sock, selectors.EVENT_WRITE, lambda: sock.sendall(data))

    def accept(self, sock):
        return self._when(sock, selectors.EVENT_READ, sock.accept)

    def select(self, timeout):
        self._pending = [it for it in self._pending if not it[3].done() and it[0].fileno() >= 0]
        wanted = {}
        for sock, event, *_ in self._pending:
            wanted[sock] = wanted.get(sock, 0) | event
        with selectors.DefaultSelector() as selector:
            for sock, events in wanted.items():
                selector.register(sock, events)
            ready = {key.fileobj: events for key, events in selector.select(timeout)}
        for sock, event, operation, future in self._pending:
            if ready.get(sock, 0) & event:
                try:
                    future.set_result(operation())
                except OSError as error:
                    future.set_exception(error)
        return []

    def close(self):
        pass

    def _stop_serving(self, sock):
        pass

    def _when(self, sock, event, operation):
        self._pending.append((sock, event, operation, future := self._loop.create_future()))
        return future


def proactor_loop():
    loop = BaseProactorEventLoop(_Proactor())
    loop.call_soon(loop._loop_self_reading)
    return loop
