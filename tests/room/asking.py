"""Asks the room's server as a page would, on loopback whatever host the address names."""

import http.client
import json
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import urlsplit


def ask(address, name="", body=None, method=None, headers=None):
    """Gives the response, with its body as `data`."""
    parts = urlsplit(address)
    body = json.dumps(body) if isinstance(body, dict) else body
    with closing(http.client.HTTPConnection("127.0.0.1", parts.port, timeout=30)) as line:
        path = f"{parts.path}/{name}" if name else parts.path
        line.request(method or ("GET" if body is None else "POST"), path, body, headers or {})
        response = line.getresponse()
        response.data = response.read()
        return response


def news(address):
    return json.loads(ask(address, "news").data)


def ask_the_app(tablet, address, name, body=None):
    """The app answers only while its screen is polled."""
    with ThreadPoolExecutor(1) as thread:
        asking = thread.submit(ask, address, name, body)
        tablet.soon(asking.done)
    tablet.settle()
    return asking.result()


def post(tablet, address, name, body):
    """Gives the app's answer, or the status if there is none."""
    response = ask_the_app(tablet, address, name, body)
    return json.loads(response.data) if response.status == 200 else response.status


def stamped(phone="a", **fields):
    return {"id": secrets.token_hex(12), "phone": phone * 24, **fields}
