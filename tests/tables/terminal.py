"""Reading a table as the terminal does."""

import io
from contextlib import redirect_stderr
from pathlib import Path
from tempfile import TemporaryDirectory

from golem_mod import words
from golem_mod.cli.table import read_table
from golem_mod.words import ENGLISH, Language


def told(content, x=None, y=None, how="", language="en"):
    """The table, and what was printed about it."""
    with TemporaryDirectory() as folder, redirect_stderr(io.StringIO()) as printed:
        file = Path(folder, "class.csv")
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        words.set_default(Language(language, ""))
        try:
            return read_table(file, x, y, how.split()), printed.getvalue()
        finally:
            words.set_default(ENGLISH)


def read(*arguments, **options):
    return told(*arguments, **options)[0]


def column(*cells, name="when"):
    """A table that has these for its x."""
    return f"{name};y\n" + "".join(f"{cell};{n * n}\n" for n, cell in enumerate(cells))


def xs(table):
    return [x for x, _ in table.sample]


def ys(table):
    """In the order of x."""
    return [y for _, y in table.sample]


def contents(table):
    return table.x_name, table.y_name, xs(table), ys(table), table.skipped
