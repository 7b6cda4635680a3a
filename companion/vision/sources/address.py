"""A network camera's address as people type it, and keeping its password out of sight.

Nobody escapes a password, so it may hold `/`, `?` or `@`, and a URL parser would take it for something else.
"""

import os.path
import re
from typing import NamedTuple
from urllib.parse import quote, unquote

_SCHEME = re.compile(r"([a-zA-Z]{2,})://")
_PORT = r"(?::\d{1,5})?"
_SURE_HOST = rf"(?:[\w-]+(?:\.[\w-]+)+|localhost|\[[^\]]+\]){_PORT}"
# The login is what stands before the first thing that is plainly a host, or else before the last `@`.
_READINGS = (rf"(?:(.*?)@)??({_SURE_HOST})", rf"(?:(.*)@)?([\w.-]+{_PORT})")
_BARE = re.compile(rf"(?:\d+(?:\.\d+){{3}}{_PORT}|[\w.-]+:\d+|[\w.-]+\.local)(?:[/?]|$)|[^\s?\\]+\?\w+=")
_DRIVE = re.compile(r"[a-zA-Z]:[/\\]")

_LOGIN = re.compile(r"[^:\s]*:(.*)@")
_UNFINISHED_LOGIN = re.compile(r"[^:/?@\[\s]*:(?!\d*(?:[/?]|$))(.*)")
_PARAMETER = re.compile(r"(?i)(?:(?:pas|pw|auth|token|key|secret|sig)[a-z_]{0,12}|\bp)=([^&]*)")


class Address(NamedTuple):
    scheme: str
    user: str
    password: str
    host: str
    """With its port."""
    path: str
    """With its query."""

    @classmethod
    def parse(cls, text: str) -> "Address | None":
        scheme = _SCHEME.match(text)
        rest = text[scheme.end() :] if scheme else text
        for reading in _READINGS:
            if parts := re.fullmatch(reading + "([/?].*)?", rest):
                user, _, password = (parts[1] or "").partition(":")
                path = quote(parts[3] or "", safe="%/?=&:@!$'()*+,;[]")
                return cls(
                    scheme[1].lower() if scheme else "http", unquote(user), unquote(password), parts[2], path
                )
        return None

    @property
    def has_secret(self) -> bool:
        """Whether it may hold a password, in its login or in a parameter."""
        return bool(self.password) or "=" in self.path

    @property
    def url(self) -> str:
        """The address without its login."""
        return f"{self.scheme}://{self.host}{self.path}"

    @property
    def whole_url(self) -> str:
        login = (
            f"{quote(self.user, safe='')}:{quote(self.password, safe='')}@"
            if self.user or self.password
            else ""
        )
        return f"{self.scheme}://{login}{self.host}{self.path}"


def is_address(text: str) -> bool:
    """Whether it is a camera's address, and not a file's name."""
    if _SCHEME.match(text):
        return True
    looks_it = bool(_BARE.match(text) or _LOGIN.match(text) or _PARAMETER.search(text))
    return looks_it and not _DRIVE.match(text) and not os.path.exists(text)


def masked(text: str) -> str:
    """An address, whole or half typed, with a dot for each letter that might belong to a password."""
    start = scheme.end() if (scheme := _SCHEME.match(text)) else 0
    login = _LOGIN.match(text, start) or _UNFINISHED_LOGIN.match(text, start)
    letters = list(text)
    for secret in filter(None, (login, *_PARAMETER.finditer(text))):
        letters[secret.start(1) : secret.end(1)] = "•" * len(secret[1])
    return "".join(letters)


def shown(text: str) -> str:
    """An address for a message: with neither its login nor its query."""
    without_login = re.sub(r"(^|(?<=://))[^:/?]*(:•*)?@", "", masked(text), count=1)
    return re.sub("•+", "…", without_login.partition("?")[0])


def scrubbed(prose: str) -> str:
    """Any text, such as a traceback, with each address in it made fit to show."""
    return re.sub(r"\S+", lambda word: _scrubbed_word(word[0]), prose)


def _scrubbed_word(word: str) -> str:
    if scheme := _SCHEME.search(word):
        return word[: scheme.start()] + shown(word[scheme.start() :])
    return shown(word) if _LOGIN.match(word) or re.search(r"\?\w+=", word) else word
