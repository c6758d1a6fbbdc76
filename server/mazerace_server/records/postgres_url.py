"""Reading a postgresql:// URL as psql does. No message quotes one, since it may hold a password."""

import re
from urllib.parse import quote, unquote_to_bytes

import sqlalchemy as sa

from mazerace_server.records.backend import RecordsError

_URL = re.compile(
    r"""
    (?:postgres|postgresql|postgresql\+psycopg)://
    (?:
        (?![^@]*/[^@]*\?\w+=)  # This @ would be in a parameter, as in /name?user=ada@school.
        (?P<user>[^:/@]*) (?::(?P<password>[^@]*))? @
    )?
    (?P<first_host>[^,/?@=]*) (?P<other_hosts>,[^/?@=]*)?
    (?P<path>/[^?@=]*)?
    (?P<query>\?.*)?
    """,
    re.VERBOSE,
)
_BAD_URL = (
    "A database is a file, or a URL like postgresql://user@host:5432/name, "
    "with any @ in a password written as %40."
)


def connection_parameters(url: str) -> dict[str, str]:
    """By libpq's names. Raises RecordsError, or ImportError without psycopg."""
    from psycopg import ProgrammingError
    from psycopg.conninfo import conninfo_to_dict

    parts = _parts(url)
    # libpq wants a / or % in a password escaped, and would take some of it for the host's name.
    password = quote(unquote_to_bytes(parts["password"]), safe="")
    form = "postgresql://{user}:{password}@{first_host}{other_hosts}{path}{query}"
    try:
        parsed = conninfo_to_dict(form.format_map(parts | {"password": password}))
    except (ProgrammingError, UnicodeError):
        raise RecordsError(_BAD_URL) from None
    parameters = {name: str(value) for name, value in parsed.items()}
    if not re.fullmatch(r"[0-9,]*", parameters.get("port", "")):
        raise RecordsError(_BAD_URL)
    return parameters


def lasting_name(url: str) -> str:
    """Tells databases apart, whatever the password. Folders are named by it, so it can't change."""
    first = sa.make_url("postgresql://{first_host}{path}".format_map(parts := _parts(url)))
    host = first.host or connection_parameters("postgresql://" + parts["query"]).get("host")
    return f"{host} {first.port} {first.database}"


def _parts(url: str) -> dict[str, str]:
    if match := _URL.fullmatch(url):
        return match.groupdict(default="")
    raise RecordsError(_BAD_URL)
