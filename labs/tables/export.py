"""Write the code that turns the user's own file into X and y without Forest Lab."""

import ast
import inspect
from functools import partial
from pprint import pformat
from types import ModuleType

from . import loading, matrix
from .dataset import Dataset
from .encoding import Encoding

LOAD = """\
table = load_table(Path(PATH).read_bytes(), RECIPE)
table[TARGET] = table[TARGET].replace(RELABEL).infer_objects()
table = table.dropna(subset=[TARGET])
y = make_y(table[TARGET], CLASSES)
{splitting}
X = make_x(table, FEATURES, learn_means(table.iloc[train], y[train], FEATURES))
"""


def loading_code(
    dataset: Dataset, encoding: Encoding, path: str | None = None, splitting: str = ""
) -> str:
    """Source that defines `X` and `y` just as the app has them, and `table` and `CLASSES`.

    It reads the file at `PATH`, by default the upload's name. The user's text appears only inside
    literals, and the functions are the very ones that the app ran. `splitting` is code that finds
    the encoding's training rows, `train`; without it they are listed, if any mean needs them.
    """
    imports, definitions = zip(*map(_parts, (loading, matrix)), strict=True)
    lines = {"from pathlib import Path"}.union(*imports)
    settings = {
        "PATH": dataset.table.filename if path is None else path,
        "TARGET": dataset.target,
        "CLASSES": list(dataset.classes),
        "RELABEL": dataset.relabel,
        "RECIPE": dataset.table.recipe,
        "FEATURES": list(encoding.features),
    }
    written = partial(pformat, width=100, sort_dicts=False)
    literals = [f"{name} = {written(value)}" for name, value in settings.items()]
    header = "\n".join(sorted(lines, key=lambda line: (line.startswith("from"), line)))
    splitting = splitting or f"train = {encoding.train_rows.tolist() if encoding.means else []}"
    load = LOAD.format(splitting=splitting)
    return "\n\n\n".join([header, "\n".join(literals), *definitions, load])


def _parts(module: ModuleType) -> tuple[list[str], str]:
    """A module's import lines, and everything after them."""
    source = inspect.getsource(module)
    statements = ast.parse(source).body
    imports = [node for node in statements if isinstance(node, ast.Import | ast.ImportFrom)]
    rest = source.splitlines()[imports[-1].end_lineno :]
    return [ast.unparse(node) for node in imports], "\n".join(rest).strip()
