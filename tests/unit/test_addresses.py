"""The guard's verdict alone: nothing here opens a socket."""

from ipaddress import ip_address, ip_network

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reenvio.model.addresses import may_dial

NOT_PUBLIC = [
    *("0.0.0.0/8", "10.0.0.0/8", "100.64.0.0/10", "127.0.0.0/8", "169.254.0.0/16", "172.16.0.0/12", "192.0.0.0/24"),
    *("192.0.2.0/24", "192.88.99.0/24", "192.168.0.0/16", "198.18.0.0/15", "198.51.100.0/24", "203.0.113.0/24"),
    *("224.0.0.0/4", "240.0.0.0/4", "168.63.129.16/32"),
    *("::/96", "64:ff9b:1::/48", "100::/64", "2001::/32", "2001:db8::/32", "2002::/16", "3fff::/20"),
    *("fc00::/7", "fe80::/10", "fec0::/10", "ff00::/8"),
]


@pytest.mark.parametrize("network", [ip_network(each) for each in NOT_PUBLIC], ids=str)
def test_a_network_that_is_not_public_unicast_is_refused_from_end_to_end(network):
    assert not any(may_dial(network[at]) for at in (0, network.num_addresses // 2, -1))


@pytest.mark.parametrize("address", ["9.255.255.255", "11.0.0.0", "100.128.0.0", "172.32.0.0", "2600::1", "2804::1"])
def test_a_public_address_is_allowed(address):
    assert may_dial(ip_address(address))


@given(st.ip_addresses(v=4), st.sampled_from(["::ffff:", "64:ff9b::"]))
def test_an_ipv4_address_wrapped_in_ipv6_is_judged_as_itself(address, wrapping):
    assert may_dial(ip_address(f"{wrapping}{address}")) == may_dial(address)


def test_an_exemption_covers_its_own_network_alone():
    exempt = [ip_network("10.1.0.0/16"), ip_network("::1/128")]
    verdicts = {"10.1.2.3": True, "::ffff:10.1.2.3": True, "::1": True, "10.2.0.0": False, "127.0.0.1": False}
    assert {address: may_dial(ip_address(address), exempt) for address in verdicts} == verdicts
