import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).parent))
from lsp_client import Client


@pytest.fixture
def start(tmp_path):
    """Start servers of the test's own, with the given parameters for `initialize`."""
    clients = []

    def start(**initialize):
        clients.append(Client(cwd=tmp_path))
        clients[-1].initialize(**initialize)
        return clients[-1]

    yield start
    for client in clients:
        client.stop()


@pytest.fixture(scope="session")
def shared_client(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    with Client(XDG_CONFIG_HOME=str(home), XDG_CACHE_HOME=str(home)) as client:
        client.initialize()
        yield client


@pytest.fixture
def client(shared_client):
    """A push client in UTF-16 with no workspace. Tests share its server, which starts slowly."""
    yield shared_client
    shared_client.close_all()
