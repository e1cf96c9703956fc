import shutil
from pathlib import Path

import pytest


@pytest.fixture
def dice_off(here):
    shutil.copy(Path(__file__).with_name("dice_off.py"), here)
    return "dice_off.py"


@pytest.fixture
def raid(here):
    shutil.copy(Path(__file__).with_name("raid.py"), here)
    return "raid.py"
