"""Which certificate each https or rtsps camera may show.

Cameras sign their own, so no authority vouches for them. The first that a camera shows is remembered, and
another is refused before anything is sent, until somebody says to trust it.
"""

import hashlib
import http.client
import ssl
import urllib.request
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote


class ChangedCertificateError(Exception):
    def __init__(self, host: str, fingerprint: str) -> None:
        super().__init__(f"{host} shows another certificate")
        self.host, self.fingerprint = host, fingerprint


class Certificates:
    def __init__(self, folder: Path | None) -> None:
        """`folder` keeps a fingerprint for each camera. Without one, they last as long as this does."""
        self._folder = folder
        self._trusted: dict[str, str] = {}

    def check(self, host: str, certificate: bytes) -> None:
        """Raises ChangedCertificateError unless it is the host's first, or the one that is trusted."""
        fingerprint = hashlib.sha256(certificate).hexdigest()
        if (trusted := self._trusted.get(host) or self._stored(host)) is None:
            self.trust(host, fingerprint)
        elif trusted != fingerprint:
            raise ChangedCertificateError(host, fingerprint)

    def trust(self, host: str, fingerprint: str) -> None:
        self._trusted[host] = fingerprint
        if self._folder:
            with suppress(OSError):  # A full disk must not stop the camera.
                self._folder.mkdir(parents=True, exist_ok=True)
                (self._folder / quote(host, safe="")).write_text(fingerprint, "ascii")

    def _stored(self, host: str) -> str | None:
        """A file that is damaged or unreadable matches no certificate, so the table is asked."""
        try:
            return (self._folder / quote(host, safe="")).read_text("latin-1") if self._folder else None
        except FileNotFoundError:
            return None
        except OSError:
            return ""


class CheckingHandler(urllib.request.HTTPSHandler):
    """Opens https addresses for urllib, and checks every connection, a redirected one too."""

    def __init__(self, certificates: Certificates) -> None:
        self._tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        self._tls.check_hostname, self._tls.verify_mode = False, ssl.CERT_NONE
        self._certificates = certificates
        super().__init__(context=self._tls)

    def https_open(self, req: urllib.request.Request) -> http.client.HTTPResponse:
        return self.do_open(self._connect, req)

    def _connect(self, host: str, **options: Any) -> http.client.HTTPSConnection:
        (line := http.client.HTTPSConnection(host, context=self._tls, **options)).connect()
        try:
            self._certificates.check(f"{line.host.lower()}:{line.port}", line.sock.getpeercert(True) or b"")
        except ChangedCertificateError:
            line.close()
            raise
        return line
