"""A designer has often just audited the study, and need not wait for that work again."""

import shutil
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from evenhand._commands.audit.auditor import Auditor
from evenhand._commands.audit.strong import STRONG
from reports.audit.folder import MANIFEST, AuditRecord
from sim.errors import InputError
from sim.runner.coordinator import Machines
from sim.runner.reuse import note_a_copy
from sim.store.writer import RUNS

OF_NO_USE = ("against", "plots")


def borrow_from_an_earlier_audit(auditor: Auditor, machines: Machines) -> None:
    """Copy its trained players, and its games too if it was of the same size.

    It is one of the same variant in the usual folder of runs, whose games still play as they did.
    """
    if auditor.folder.exists():
        return
    for folder in sorted(it.parent for it in RUNS.glob(f"*/{MANIFEST}")):
        with suppress(InputError, OSError):
            record = AuditRecord.read(folder)
            if record.digest == auditor.record.digest:
                replace(auditor, folder=folder, may_move=False).leave_a_stale_folder(machines)
                auditor.save()
                _copy(folder, auditor.folder, is_same_size=record.games == auditor.record.games)


def _copy(theirs: Path, ours: Path, *, is_same_size: bool) -> None:
    """Each part is copied aside and renamed in, so that it is whole or absent."""
    for part in theirs.glob("*" if is_same_size else STRONG):
        if part.is_dir() and part.name not in OF_NO_USE and not (ours / part.name).exists():
            aside = shutil.copytree(part, ours / f".{part.name}")
            aside.rename(ours / part.name)
            note_a_copy(part, ours / part.name)
