"""Websocket frames (RFC 6455, section 5), as a server without extensions sees them.

aiohttp does the handshake. Its own reader wakes a task for every message, and its writer
frames a tick again for every receiver; at a step a message, that was a sixth of the work.
"""

import struct

from aiohttp import WSCloseCode

CONTINUATION, TEXT, BINARY, CLOSE, PING, PONG = 0x0, 0x1, 0x2, 0x8, 0x9, 0xA
FINAL = 0x80

_RESERVED, _OPCODE, _MASKED = 0x70, 0x0F, 0x80
_LONGEST_SHORT = 125
_LENGTH_BYTES = {126: 2, 127: 8}
# The others are unassigned, or stand for something that is never sent (section 7.4).
_CLOSE_CODES = (range(1000, 1004), range(1007, 1015), range(3000, 5000))


class BadFrame(Exception):
    def __init__(self, close_code: WSCloseCode) -> None:
        self.close_code = close_code


def frame(payload: bytes, opcode: int = TEXT) -> bytes:
    size = len(payload)
    if size <= _LONGEST_SHORT:
        return struct.pack("!BB", FINAL | opcode, size) + payload
    if size < 1 << 16:
        return struct.pack("!BBH", FINAL | opcode, 126, size) + payload
    return struct.pack("!BBQ", FINAL | opcode, 127, size) + payload


class FrameReader:
    """Add to `unread` whatever arrives, and call `read` until it returns None."""

    __slots__ = ("_fragments", "_fragments_opcode", "_max_bytes", "unread")

    def __init__(self, max_bytes: int) -> None:
        # Not a bytearray: a read is nearly always one whole frame, which bytes take uncopied.
        self.unread = b""
        self._max_bytes = max_bytes
        self._fragments = b""
        self._fragments_opcode: int | None = None

    def read(self) -> tuple[int, bytes] | None:
        """The next frame's opcode and payload. Raises BadFrame.

        A message in fragments comes whole with its last one; the others are empty CONTINUATIONs.
        """
        unread = self.unread
        if len(unread) < 2:
            return None
        first, size, mask_at = unread[0], unread[1] ^ _MASKED, 2
        if size > _LONGEST_SHORT:
            if size not in _LENGTH_BYTES:
                raise BadFrame(WSCloseCode.PROTOCOL_ERROR)  # a client must mask its frames
            mask_at += _LENGTH_BYTES[size]
            if len(unread) < mask_at:
                return None
            size = int.from_bytes(unread[2:mask_at])
            if size > self._max_bytes:
                raise BadFrame(WSCloseCode.MESSAGE_TOO_BIG)
        end = mask_at + 4 + size
        if len(unread) < end:
            return None
        mask = (unread[mask_at : mask_at + 4] * (size // 4 + 1))[:size]
        payload = (int.from_bytes(unread[end - size : end]) ^ int.from_bytes(mask)).to_bytes(size)
        self.unread = unread[end:]
        if first == FINAL | TEXT and self._fragments_opcode is None and payload.isascii():
            return TEXT, payload
        return self._unusual(first, payload)

    def _unusual(self, first: int, payload: bytes) -> tuple[int, bytes]:
        opcode, is_final, begun = first & _OPCODE, first & FINAL, self._fragments_opcode
        if first & _RESERVED:
            raise BadFrame(WSCloseCode.PROTOCOL_ERROR)
        if opcode in (CLOSE, PING, PONG) and is_final and len(payload) <= _LONGEST_SHORT:
            if opcode == CLOSE and payload:
                _check_close(payload)
            return opcode, payload
        if opcode not in ((TEXT, BINARY) if begun is None else (CONTINUATION,)):
            raise BadFrame(WSCloseCode.PROTOCOL_ERROR)
        message, opcode = self._fragments + payload, begun or opcode
        if len(message) > self._max_bytes:
            raise BadFrame(WSCloseCode.MESSAGE_TOO_BIG)
        if is_final and opcode == TEXT:
            _check_text(message)
        self._fragments, self._fragments_opcode = (b"", None) if is_final else (message, opcode)
        return (opcode, message) if is_final else (CONTINUATION, b"")


def _check_close(payload: bytes) -> None:
    code = int.from_bytes(payload[:2])
    if not any(code in allowed for allowed in _CLOSE_CODES):
        raise BadFrame(WSCloseCode.PROTOCOL_ERROR)
    _check_text(payload[2:])


def _check_text(payload: bytes) -> None:
    try:
        payload.decode()
    except UnicodeDecodeError:
        raise BadFrame(WSCloseCode.INVALID_TEXT) from None
