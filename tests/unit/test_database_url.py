import ssl

import pytest

from reenvio.history.sql.database_url import connect_options
from reenvio.runtime.errors import Fatal

URL = "postgresql://ana:s%40me@db.test/reenvio"


def test_what_only_psql_knows_is_applied_or_dropped_and_the_rest_is_kept():
    options = connect_options(f"{URL}?connect_timeout=10&keepalives=1&gssencmode=disable&options=-c%20work_mem%3D8MB")
    assert options == {"timeout": 10, "dsn": f"{URL}?options=-c+work_mem%3D8MB"}


def test_the_system_s_certificates_come_with_a_check_of_the_name():
    context = connect_options(f"{URL}?sslrootcert=system")["ssl"]
    assert (context.verify_mode, context.check_hostname) == (ssl.CERT_REQUIRED, True)


@pytest.mark.parametrize("given", ["channel_binding=require", "hostaddr=192.0.2.1", "connect_timeout=10s"])
def test_a_parameter_that_cannot_be_honoured_is_named(given):
    with pytest.raises(Fatal, match=given.partition("=")[0]):
        connect_options(f"{URL}?{given}")


def test_the_system_s_authorities_drop_no_other_demand():
    url = f"{URL}?sslrootcert=system"
    assert connect_options(f"{url}&ssl_min_protocol_version=TLSv1.3")["ssl"].minimum_version == ssl.TLSVersion.TLSv1_3
    assert connect_options(f"{url}&ssl_max_protocol_version=TLSv1.2")["ssl"].maximum_version == ssl.TLSVersion.TLSv1_2
    with pytest.raises(Fatal, match="with `sslcrl`, `sslrootcert` must be a file"):
        connect_options(f"{url}&sslcrl=revoked.pem")
