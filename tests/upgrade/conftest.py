import pytest

from tests.upgrade.installing import Packages


@pytest.fixture(scope="session")
def packages(tmp_path_factory, worker_id):
    own = tmp_path_factory.getbasetemp()
    folder = (own if worker_id == "master" else own.parent) / "packages"
    folder.mkdir(exist_ok=True)
    return Packages(folder)
