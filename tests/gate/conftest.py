import json

import pytest

from tests.gate.coin import write_coin


@pytest.fixture
def record(cli):
    """Write the coin game and its study, with more lines if given, and record its baseline."""

    def run(*flags, more=""):
        write_coin(more)
        done = cli("baseline", "study.toml", "--out", "base.json", "--jobs", 1, *flags)
        assert done.returncode == 0, done.stderr
        return done

    return run


@pytest.fixture
def check(cli):
    return lambda *flags: cli("check", "study.toml", "--baseline", "base.json", "--jobs", 1, *flags)


@pytest.fixture
def checked(check):
    """The check's JSON."""

    def run(*flags):
        done = check("--json", *flags)
        found = json.loads(done.stdout)
        assert found["status"] == done.returncode
        return found

    return run
