import pytest

from tests.audit.examining import AsWritten


@pytest.fixture
def no_training(monkeypatch):
    chooser = "evenhand._commands.audit.auditor.strong_play_for"
    monkeypatch.setattr(chooser, lambda study, *_: AsWritten(study))
