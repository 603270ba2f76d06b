"""The `forest-lab` command: Streamlit's `run`, plus a switch that opens the app to a classroom."""

import argparse
import ipaddress
import runpy
import socket
import sys
from pathlib import Path

import psutil

APP = Path(__file__).with_name("app.py")
# Interfaces that lead to containers, virtual machines or a VPN, and not to the room.
VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtualbox", "tun", "utun", "wg")


def local_addresses() -> list[str]:
    """This machine's IPv4 addresses on its live interfaces, the likeliest for a classroom first."""
    live = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.lower().startswith(VIRTUAL), ipaddress.ip_address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in live and entry.family == socket.AF_INET
    ]
    found.sort(key=lambda pair: (pair[0], pair[1].is_link_local))
    return [str(address) for _, address in found if not address.is_loopback]


def classroom_flags() -> list[str]:
    addresses = local_addresses()
    if not addresses:
        sys.exit("This machine is on no network. Join the room's Wi-Fi or start a hotspot first.")
    print("Classroom mode: anyone on this network can open Forest Lab at the URL below.")
    if others := addresses[1:]:
        print(f"If they cannot, this machine is also at {', '.join(others)}.")
        print("Choose one with --browser.serverAddress.")
    return ["--server.address=0.0.0.0", f"--browser.serverAddress={addresses[0]}"]


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="forest-lab",
        description="Start Forest Lab.",
        epilog="Other flags go to `streamlit run`, such as --server.port 8600.",
        allow_abbrev=False,
    )
    parser.add_argument("--classroom", action="store_true", help="open it to the local network")
    options, flags = parser.parse_known_args()
    opening = classroom_flags() if options.classroom else []
    sys.argv = ["streamlit", "run", str(APP), *opening, *flags]
    runpy.run_module("streamlit", run_name="__main__")


if __name__ == "__main__":
    main()
