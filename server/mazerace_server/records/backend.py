"""What differs between the kinds of database."""

from contextlib import AbstractContextManager
from typing import Protocol

import sqlalchemy as sa


class RecordsError(Exception):
    """The message is fit to show a user."""


class DamagedRecords(RecordsError):
    """A damaged row, or values that the database refuses. Trying again won't help."""


class Backend(Protocol):
    engine: sa.Engine
    name: str
    """For messages, so it has no password in it."""

    def opening(self) -> AbstractContextManager[object]:
        """Keeps out other processes that are opening it too.

        Raises OSError, DBAPIError or RecordsError.
        """

    def table_names(self, connection: sa.Connection) -> set[str]:
        """Where a database may be shared with other programs, only names that we use too."""

    def narrow_encoding(self, connection: sa.Connection) -> str | None:
        """The name of its encoding, if that lacks some characters."""

    def is_damaged(self, connection: sa.Connection, *, thoroughly: bool) -> bool:
        """Unless asked `thoroughly`, this takes no longer on a large database."""

    def make_private(self) -> None:
        """Keep the machine's other users from reading it."""

    def check_writable(self, connection: sa.Connection) -> None:
        """Raises DBAPIError."""

    def begin_writing(self, connection: sa.Connection) -> None: ...

    def empty_log(self, connection: sa.Connection) -> bool:
        """Returns False at once if others are using the log. Call it outside a transaction."""

    def lift_time_limits(self, connection: sa.Connection) -> None:
        """They stay lifted for the rest of the transaction."""

    def without_secrets(self, text: str) -> str: ...

    def close(self) -> None: ...
