"""Invitations and addresses, as people paste and type them."""

from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from holotable_core.games import GAMES
from holotable_play.network.addresses import Address, listen_on, own_hosts, read_address
from holotable_play.network.host_side.room import plan_room
from holotable_play.network.invitation import Invitation, read_invitation
from holotable_saves.errors import RemoteError

INVITATION = Invitation(Address("192.168.100.200", 7797), "0123456789abcdef" * 2, "fedcba9876543210" * 2)
LINE = str(INVITATION)

_HEX = st.binary(min_size=16, max_size=16).map(bytes.hex)


@given(st.sampled_from(["10.0.0.1", "::1", "ana.example"]), st.integers(1, 65_535), _HEX, _HEX)
def test_an_invitation_reads_back_and_fits_in_80_columns(host, port, fingerprint, token):
    invitation = Invitation(Address(host, port), fingerprint, token)
    assert read_invitation(str(invitation)) == invitation
    assert len(str(invitation)) < 80


@pytest.mark.parametrize(
    "pasted",
    [
        f"Ben: {LINE}",
        f"holotable join '{LINE}' --plain",
        f"\ufeff<{LINE}>.\r\n",
        f"Here you are {LINE} see you soon",
        f"{LINE[:50]}\n  {LINE[50:]}",
        LINE.replace("holotable", "Holotable"),
        LINE.removeprefix("holotable://"),
        LINE.replace(":7797", ""),
    ],
)
def test_it_may_be_pasted_in_any_way(pasted):
    assert read_invitation(pasted) == INVITATION


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("", "not an invitation"),
        ("hello", "not an invitation"),
        (LINE[:-1], "cut short"),
        (LINE + "x", "cut short"),
        (LINE[:-43] + "z" * 43, "mistyped"),
        (LINE.replace("7797", "99999"), "not an address"),
        (LINE.replace("192.168", "a@b"), "not an address"),
        (LINE.replace("192.168.100.200", "0.0.0.0"), "Nobody can connect"),
    ],
)
def test_what_is_wrong_with_one_is_named(pasted, cause):
    with pytest.raises(RemoteError, match=cause):
        read_invitation(pasted)


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("8000", ("", 8000)),
        (":0", ("", 0)),
        (" Ana.example ", ("Ana.example", 7797)),
        ("[::1]:80", ("::1", 80)),
        ("fd7a::1", ("fd7a::1", 7797)),
    ],
)
def test_addresses(text, address):
    assert read_address(text) == address


@pytest.mark.parametrize("text", ["a b", "a:b", "a..b", "[1:2]", "a" * 64, "é", "http://a", "²"])
def test_what_is_no_address(text):
    with pytest.raises(RemoteError, match="not an address"):
        read_address(text)


def test_a_port_that_is_in_use_is_named():
    with listen_on(Address("127.0.0.1", 0)) as taken, pytest.raises(RemoteError, match="is using port"):
        listen_on(Address(*taken.getsockname()))


@pytest.fixture
def adapters(monkeypatch):
    def adapters(routed=None, **found):
        each = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in found.items()]
        monkeypatch.setattr("ifaddr.get_adapters", lambda: each)
        monkeypatch.setattr("holotable_play.network.addresses.default_route", lambda: routed)

    return adapters


@pytest.mark.parametrize("other", ["lxcbr0", "podman0", "wg0", "tailscale0", "eth1"])
def test_the_default_routes_address_comes_first_and_the_others_follow(adapters, other):
    adapters("172.20.0.5", **{other: "192.168.0.1", "lo": "127.0.0.1", "eth0": "172.20.0.5"})
    assert own_hosts() == [("172.20.0.5", "eth0"), ("192.168.0.1", other)]


def test_a_vpn_that_takes_the_default_route_does_not_take_the_invitation(adapters):
    adapters("10.8.0.2", tun0="10.8.0.2", docker0="172.17.0.1", wlan0="10.0.0.5")
    assert [host for host, _ in own_hosts()] == ["10.0.0.5", "10.8.0.2", "172.17.0.1"]


def test_the_invitation_has_the_address_that_a_friend_can_reach(adapters):
    def invited(**where):
        return str(plan_room(GAMES["defi"], ["Ana", "guest:Ben"], **where).invitations()[1].address)

    adapters(lo="127.0.0.1", six=("::1", 0, 0), docker0="172.17.0.1", vboxnet0="192.168.56.1", en0="10.0.0.5")
    assert invited() == invited(listen="0.0.0.0") == "10.0.0.5:7797"
    assert invited(listen="127.0.0.1:8000") == "127.0.0.1:8000"
    assert invited(listen="8000", address="ana.example") == "ana.example:8000"
    assert invited(address="localhost:9000") == "localhost:9000"
    adapters(tun0="10.8.0.2", wlan0="192.168.1.20")
    assert own_hosts() == [("192.168.1.20", "wlan0"), ("10.8.0.2", "tun0")]
