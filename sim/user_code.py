"""Users' own Python files. They travel as text, so every worker runs the same version of them."""

import ast
import builtins
import functools
import hashlib
import linecache
import os
import sys
import threading
import traceback
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from types import ModuleType
from typing import Any

from sim.errors import InputError, suggest
from sim.sheets import read_text

MODULE_PREFIX = "evenhand_user_"
_loading = threading.RLock()
_command = [uuid.uuid4().hex]
_is_within_a_command = ContextVar("is_within_a_command", default=False)


def begin_command() -> None:
    """Have users' files run anew, here and in workers, for what they read may have changed."""
    if not _is_within_a_command.get():
        _command[0] = uuid.uuid4().hex


@contextmanager
def as_one_command() -> Iterator[None]:
    """For a command that is built of others, all of which must meet the same code."""
    token = _is_within_a_command.set(True)
    try:
        yield
    finally:
        _is_within_a_command.reset(token)


def file_in(reference: str) -> str | None:
    """The file of "bots.py:cautious" or "my_game.py"; None for a name such as "rush"."""
    file = reference if reference.endswith(".py") else reference.rpartition(":")[0]
    return file.replace("\\", "/") if file.endswith(".py") else None


def users_line(error: BaseException) -> str:
    """The last place in a user's file that an exception passed through, with its text; or ""."""
    frames = [
        (frame.f_code.co_filename, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").startswith(MODULE_PREFIX)
    ]
    return quote_line(*frames[-1]) if frames else ""


def quote_line(file: str, line: int) -> str:
    return f"{file}, line {line}: {linecache.getline(file, line).strip()}"


@dataclass(frozen=True)
class UserCode:
    """The files that a study names, and the files beside them that they import."""

    folder: str = "."
    texts: dict[str, str] = field(default_factory=dict)  # by path from the folder
    command: str = field(default_factory=lambda: _command[0], compare=False)  # that gathered them

    @classmethod
    def gather(cls, folder: Path, references: Iterable[str]) -> "UserCode":
        code = cls(str(folder))
        waiting = [file for file in map(file_in, references) if file]
        while waiting:
            file = waiting.pop()
            if file not in code.texts:
                code.texts[file] = read_text(folder / file).replace("\r\n", "\n")
                waiting += [near for near in code._imports(file) if (folder / near).is_file()]
        return code

    def has(self, reference: str) -> bool:
        return file_in(reference) in (None, *self.texts)

    def _path(self, file: str) -> str:
        """Without a needless "..", for a file is compiled anew under each of its names."""
        path = Path(self.folder) / file
        short = os.path.normpath(path)
        return short if os.path.realpath(short) == os.path.realpath(path) else str(path)

    def _imports(self, file: str) -> Iterator[str]:
        """The files that this one's imports would be, if they lay beside it."""
        try:
            modules = _imported_by(self.texts[file], self._path(file))
        except SyntaxError as error:
            place = f"{self._path(file)}, line {error.lineno}"
            raise InputError(f"{place}: this is not valid Python: {error.msg}.") from None
        return (_beside(file, module) for module in modules)

    def digest(self, file: str) -> str:
        """A hash of a file and of those that it imports."""
        reached = [file]
        for name in reached:
            reached += sorted({*self._imports(name)} & self.texts.keys() - {*reached})
        return hashlib.sha256("\0".join(self.texts[name] for name in reached).encode()).hexdigest()

    def module(self, file: str) -> ModuleType:
        """Run a file once a command, under a private name: it may be called strategies.py."""
        place = hashlib.sha256(self._path(file).encode()).hexdigest()[:6]
        name = f"{MODULE_PREFIX}{place}_{self.digest(file)[:12]}"
        with _loading:
            if getattr(sys.modules.get(name), "__command__", None) != self.command:
                sys.modules[name] = ModuleType(name)
                vars(sys.modules[name])["__command__"] = self.command
                try:
                    self._run(file, sys.modules[name])
                except BaseException:
                    del sys.modules[name]
                    raise
            return sys.modules[name]

    def _run(self, file: str, module: ModuleType) -> None:
        def import_near_first(name: str, *rest: Any, **named: Any) -> ModuleType:
            near = _beside(file, name)
            is_near = near in self.texts and near != file
            return self.module(near) if is_near else __import__(name, *rest, **named)

        path, text = self._path(file), self.texts[file]
        linecache.cache[path] = (len(text), None, text.splitlines(keepends=True), path)
        own_builtins = {**vars(builtins), "__import__": import_near_first}
        vars(module).update(__file__=path, __builtins__=own_builtins)
        try:
            exec(compile(text, path, "exec"), vars(module))
        except InputError as error:
            raise InputError(*(f"{path}: {problem}" for problem in error.problems)) from None
        except (Exception, SystemExit) as error:
            cause = f"{type(error).__name__}: {error}"
            raise InputError(f"{users_line(error) or path}\nLoading it raised {cause}") from error

    def lookup(self, reference: str, kind: type, what: str) -> Any:
        """What "FILE.py:NAME" names. NAME may be left out if the file defines only one `kind`."""
        file = file_in(reference) or ""
        module, name = self.module(file), reference[len(file) + 1 :]
        found = {key: value for key, value in vars(module).items() if isinstance(value, kind)}
        if name in found:
            return found[name]
        own = [k for k, v in found.items() if v.__module__.startswith(MODULE_PREFIX)]
        own = own or ([] if what == "strategy" else list(found))
        if name:
            raise InputError(f'{self._path(file)} has no {what} "{name}". {suggest(name, own)}')
        if len(own) == 1:
            return found[own[0]]
        mend = f'Name one, as in "{file}:{own[0]}".' if own else "Define one."
        raise InputError(f"{self._path(file)} does not define exactly one {what}. {mend}")


@functools.lru_cache(maxsize=64)
def _imported_by(text: str, path: str) -> list[str]:
    """Kept, for each chunk of games asks for a file's digest several times."""
    modules = []
    for node in ast.walk(ast.parse(text, path)):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            modules.append(node.module)
    return modules


def _beside(file: str, module_name: str) -> str:
    return str(PurePosixPath(file).parent / f"{module_name}.py")
