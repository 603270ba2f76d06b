"""Who may reach our routes. Streamlit guards only its own."""

import hmac
import ipaddress
import secrets
from fnmatch import fnmatch
from urllib.parse import urlsplit

import streamlit as st
from starlette.requests import HTTPConnection

PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto")
WRONG_HOST = (
    "Forest Lab does not answer to the name in this address. If the name is yours, start the app "
    "with --server.allowedHosts and that name."
)
_KEY = secrets.token_bytes()


def is_local(host: str) -> bool:
    """Whether that name or address can only mean this machine."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def host_is_ours(request: HTTPConnection) -> bool:
    """Another site can point its own name at 127.0.0.1, to reach an app that listens only there.

    Its pages cannot add a proxy's headers to a socket, so a request that has them may use any name.
    """
    try:
        name = (urlsplit(f"//{request.headers.get('host', '')}").hostname or "").rstrip(".")
    except ValueError:
        return False
    if allowed := st.get_option("server.allowedHosts"):
        return any(fnmatch(name, pattern.lower()) for pattern in allowed)
    return (
        not is_local(st.get_option("server.address") or "")
        or is_local(name)
        or name == st.get_option("browser.serverAddress").lower()
        or any(header in request.headers for header in PROXY_HEADERS)
    )


def ticket(request: HTTPConnection) -> str:
    """A browser lets only our own pages read this, whatever a proxy has done to `Host`."""
    return hmac.new(_KEY, request.headers.get("host", "").encode(), "sha256").hexdigest()[:32]


def is_from_our_page(request: HTTPConnection) -> bool:
    """A request with no `Origin` comes from a program, and not from another site's page."""
    origin, shown = request.headers.get("origin"), request.query_params.get("ticket", "")
    return host_is_ours(request) and (
        origin is None
        or origin.partition("://")[2] == request.headers.get("host")
        or hmac.compare_digest(shown.encode(), ticket(request).encode())
    )
