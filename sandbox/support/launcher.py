"""Starts a Python program that `python3 FILE` alone would not run as it ran at home.

A file in a subfolder runs in that folder, and can import from the folders above it. A notebook
runs cell by cell. The arguments are "file" or "notebook", and the entry point's path from here.

This runs in every case, on the program's time, so what few programs need is imported late.
"""

import _ast
import builtins
import io
import marshal
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType
    from typing import Any

# checker/submission/notebook.py writes these into a notebook's script.
NOTEBOOK_HEADER = b"# A notebook's code cells, which run one by one.\n"
CELL_MARK = b"# %% code cell "
_AWAITS, _FUTURE_ANNOTATIONS = 0x80, 0x1000000  # flags of compiled code

Cell = list["CodeType"]  # a piece of code for each statement


def compile_entry(kind: str, source: bytes, name: str) -> list[Cell]:
    """The build calls this too, to report errors and to spare each case the work."""
    if kind == "notebook":
        return compile_cells(source, name)
    return [[compile(source, name, "exec", dont_inherit=True)]]


def compile_cells(source: bytes, name: str) -> list[Cell]:
    cells, lines_before, flags = [], 0, _ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    for number, text in enumerate(source.split(b"\n" + CELL_MARK)):
        padded = b"\n" * lines_before + CELL_MARK + text if number else text
        tree = compile(padded, name, "exec", _ast.PyCF_ONLY_AST | flags, True)
        lines_before += text.count(b"\n") + 1
        cell, statements = [], tree.body
        # One at a time, as in IPython, so `global` and `from __future__` may stand anywhere.
        for statement in statements:
            if statement is statements[-1] and _is_shown(statement):
                code = compile(_ast.Expression(statement.value), name, "eval", flags, True)
            else:
                code = compile(_ast.Module([statement], []), name, "exec", flags, True)
            flags |= code.co_flags & _FUTURE_ANNOTATIONS
            cell.append(code)
        cells.append(cell)
    return cells


def _is_shown(statement: "Any") -> bool:
    """A bare string is code that was put in quotes to switch it off."""
    return isinstance(statement, _ast.Expr) and not isinstance(statement.value, _ast.Constant)


class Shell:
    """What `get_ipython()` gives. A magic or a method that is not here does nothing."""

    def __init__(self, top: str, variables: "dict[str, Any]") -> None:
        self.user_ns, self._top = variables, top
        self._values: list[object] = []  # that cells ended with
        self._captured: CapturedOutput | None = None

    def __getattr__(self, name: str) -> "Shell":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *_arguments: object, **_options: object) -> "Shell":
        return self

    def run_cells(self, cells: list[Cell], variables: "dict[str, Any]") -> None:
        if any(code.co_flags & _AWAITS for cell in cells for code in cell):
            import asyncio

            if error := asyncio.run(self._await_cells(cells, variables)):
                raise error
            return
        for cell in cells:
            for code in cell:
                self._keep(eval(code, variables), code)
            self._end_cell()

    async def _await_cells(self, cells: list[Cell], variables: "dict[str, Any]") -> "Any":
        """Returns an exception, so that its traceback does not lead through asyncio."""
        try:
            for cell in cells:
                for code in cell:
                    value = eval(code, variables)
                    self._keep(await value if code.co_flags & _AWAITS else value, code)
                self._end_cell()
        except Exception as error:
            return error

    def _keep(self, value: object, code: "CodeType") -> None:
        if value is not None and "get_ipython" not in code.co_names:
            self._values.append(value)

    def _end_cell(self) -> None:
        if self._captured:
            sys.stdout, self._captured = self._captured.real_stream, None

    def print_last_value(self) -> None:
        """The answer of a notebook that never prints, unless a file that it ran has printed."""
        if self._values and sys.stdout.seekable() and not sys.stdout.tell():
            from numbers import Real

            print(*[value for value in self._values if isinstance(value, (Real, str))][-1:])

    # The calls that Sokol puts in place of magics whose code must run.

    def run_cell(self, text: str) -> None:
        self.run_cells(compile_cells(text.encode(), "<cell>"), self.user_ns)

    def run_file(self, path: str, *arguments: str) -> None:
        path = self._expanded(path).replace(".py.py", ".py")  # a variable may hold the ending too
        own, sys.argv = sys.argv, [path, *map(self._expanded, arguments)]
        try:
            self.run_in(path, self.user_ns)
        except SystemExit as ending:  # it ends the file, and the notebook goes on
            if ending.code:
                raise
        finally:
            sys.argv = own

    def run_in(self, path: str, variables: "dict[str, Any]") -> None:
        with open(path, "rb") as file:
            cells = compile_cells(file.read(), os.path.abspath(path))
        outer, self._captured = self._captured, None  # the file's cells must not end it
        try:
            self.run_cells(cells, variables)
        finally:
            self._captured = outer

    def capture(self, name: str) -> None:
        """Until the cell ends."""
        if not self._captured:
            self._captured = self.user_ns[name] = CapturedOutput()

    # The calls that IPython's transformer writes.

    def getoutput(self, _command: str) -> list[str]:
        return []

    def run_line_magic(self, name: str, line: str, *_depth: int) -> object:
        if name == "pwd":
            return os.getcwd()
        if name == "cd":
            self._enter(self._expanded(line).removeprefix("-q ").strip(" \"'"))
        if name in ("env", "set_env"):
            line = self._expanded(line)
            variable, is_set, value = line.strip().partition("=" if "=" in line else " ")
            if not is_set:
                return os.environ.get(variable) if variable else dict(os.environ)
            os.environ[variable.strip()] = value.strip()
        return []

    def _expanded(self, line: str) -> str:
        """With the values of `$name` and `{name}`."""
        if "$" in line or "{" in line:
            from string import Template

            template = Template(line.replace("${", "{").replace("{", "${"))
            return template.safe_substitute(self.user_ns)
        return line

    def _enter(self, path: str) -> None:
        """A folder that the notebook would have downloaded or mounted is not here."""
        folder = os.path.realpath(path)
        if os.path.isdir(folder) and (folder + os.sep).startswith(self._top + os.sep):
            os.chdir(folder)
            sys.path.insert(0, folder)


class NotebookImporter:
    """Does the work of the library `import_ipynb`, which makes notebooks into modules."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell

    def find_spec(self, name: str, folders: "list[str] | None", *_target: object) -> "Any":
        from importlib.machinery import ModuleSpec

        if name == "import_ipynb":
            return ModuleSpec(name, self)  # type: ignore[arg-type]
        for folder in (folders or sys.path) if "import_ipynb" in sys.modules else ():
            if os.path.isfile(path := os.path.join(folder, f"{name.split('.')[-1]}.ipynb.py")):
                return ModuleSpec(name, self, origin=path)  # type: ignore[arg-type]
        return None

    def create_module(self, _spec: object) -> None:
        pass

    def exec_module(self, module: "ModuleType") -> None:
        if module.__spec__ and module.__spec__.origin:
            self._shell.run_in(module.__spec__.origin, vars(module))


class CapturedOutput:
    """Takes all that is printed from now on."""

    stderr = ""

    def __init__(self) -> None:
        self._held = io.StringIO()
        self.real_stream, sys.stdout = sys.stdout, self._held

    @property
    def stdout(self) -> str:
        return self._held.getvalue()

    def show(self) -> None:
        print(self.stdout, end="")

    __call__ = show

    def __str__(self) -> str:
        return self.stdout


def _may_print(pieces: Cell) -> bool:
    """Whether they name a way to print, also inside their functions and classes."""
    return any(
        {"print", "pprint", "stdout"}.intersection(code.co_names)
        or _may_print([each for each in code.co_consts if isinstance(each, type(code))])
        for code in pieces
    )


def main(kind: str, entry: str) -> None:
    top = os.path.dirname(os.path.abspath(__file__))
    *steps, name = entry.split("/")
    folders = [os.path.join(top, *steps[:count]) for count in range(len(steps), 0, -1)]
    path = os.path.join(top, *steps, name)
    program = sys.modules["__main__"] = type(sys)("__main__")
    vars(program).update(__file__=path, __builtins__=builtins)
    sys.argv[:3], sys.path[:0] = [path], folders
    if folders:
        depth = 1  # of the package that it is in, for relative imports
        while depth < len(steps) and os.path.exists(os.path.join(folders[depth], "__init__.py")):
            depth += 1
        program.__package__ = ".".join(steps[-depth:])
        os.chdir(folders[0])
    shell = Shell(os.path.realpath(top), vars(program))
    if kind == "notebook":
        sys.meta_path.append(NotebookImporter(shell))  # type: ignore[arg-type]
        vars(builtins).update(get_ipython=lambda: shell, display=lambda *_, **__: shell)
    with open(path, "rb") as file:
        source = file.read()
    try:
        with open(os.path.join(top, *steps, f".{name}.code"), "rb") as file:
            cells = marshal.loads(file.read())
    except FileNotFoundError:
        cells = compile_entry(kind, source, path)
    shell.run_cells(cells, vars(program))
    if source.startswith(NOTEBOOK_HEADER) and not any(map(_may_print, cells)):
        shell.print_last_value()


if __name__ == "__main__":
    main(*sys.argv[1:3])
