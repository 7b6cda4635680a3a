"""Checksummed lines, as both ends write and read them. docs/protocol.md is the reference."""

from binascii import crc32

VERSION = 1
LONGEST = 200  # bytes from the `#` to the end of the line

_START = ord("#")


def encode(verb: str, fields: list[tuple[str, object]]) -> bytes:
    """One line, without the fields that are None."""
    words = [f"{name}={value}" for name, value in fields if value is not None]
    body = " ".join([f"EC{VERSION}", verb] + words)
    return f"#{body} *{crc32(body.encode()):08X}\r\n".encode()


def whole(text: str, least: int, most: int) -> int:
    """A number in plain digits, or ValueError."""
    if not (text.isdigit() and least <= int(text) <= most):
        raise ValueError(text)
    return int(text)


class Message:
    def __init__(self, line: str) -> None:
        """Read what followed a `#`. ValueError unless it is whole and its checksum is right."""
        body, checksum = line.rstrip().split(" *")
        if checksum.upper() != f"{crc32(body.encode()):08X}":
            raise ValueError(line)
        words = body.split()
        if len(words) < 2 or not words[0].startswith("EC"):
            raise ValueError(line)
        self.version = whole(words[0][2:], 0, 999)
        self.verb = words[1]
        self.fields: dict[str, str] = {}
        for word in words[2:]:
            name, value = word.split("=")
            self.fields[name] = value


class Reader:
    """Finds messages in a stream of any bytes, in a fixed amount of memory."""

    def __init__(self) -> None:
        self._line = bytearray(LONGEST - 1)
        self._length = -1  # between lines

    def feed(self, data: bytes) -> list[Message | None]:
        """The lines that these bytes finish, with None for each damaged one."""
        found: list[Message | None] = []
        for byte in data:
            if byte == _START:
                self._length = 0
            elif self._length < 0:
                continue
            elif 32 <= byte < 127 and self._length < len(self._line):
                self._line[self._length] = byte
                self._length += 1
            else:
                found.append(self._message() if byte in (10, 13) else None)
                self._length = -1
        return found

    def _message(self) -> Message | None:
        try:
            return Message(bytes(self._line[: self._length]).decode())
        except ValueError:
            return None
