import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
from helpers import ROOT, python

PACKAGE = ROOT / "python/rubricate"


def layers():
    table = (ROOT / "docs/architecture.md").read_text(encoding="utf-8").split("| Layer |")[1]
    first_cells = re.findall(r"^\|(.*?)\|", table.partition("\n\n")[0], re.MULTILINE)
    named = re.findall(r"`(\w+)`", "".join(first_cells))
    return ["_native", "__version__", *named, "__main__", "__init__"]


def imports():
    """Each module's layer, with a layer of ours or a library that it imports."""
    for path in PACKAGE.rglob("*.py"):
        parts = path.relative_to(PACKAGE).with_suffix("").parts
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                names = [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and node.level in (0, len(parts)):
                names = [node.module] if node.module else [alias.name for alias in node.names]
            else:
                continue
            is_ours = getattr(node, "level", 0) > 0
            yield from ((parts[0], name.partition(".")[0], is_ours) for name in names)


def test_imports_run_one_way():
    place = layers().index
    ours = [(layer, name) for layer, name, is_ours in imports() if is_ours]
    assert ("handlers", "data") in ours
    assert [(layer, name) for layer, name in ours if place(name) > place(layer)] == []


def test_pandas_stays_out_of_the_lower_layers():
    users = {layer for layer, name, is_ours in imports() if name == "pandas" and not is_ours}
    assert min(users, key=layers().index) == "display"


def test_what_is_imported_is_declared():
    def plain(requirement):
        return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-").replace(".", "-")

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = [line for lines in project["optional-dependencies"].values() for line in lines]
    declared = set(map(plain, project["dependencies"] + extras))
    libraries = {name for _, name, is_ours in imports() if not is_ours} - sys.stdlib_module_names
    libraries -= {"compression" if sys.version_info < (3, 14) else "backports"}  # One is the other.
    homes = packages_distributions()
    assert [
        name for name in libraries if not declared & set(map(plain, homes.get(name, [name])))
    ] == []


def test_heavy_libraries_load_on_first_use():
    heavy = "{'pandas', 'pydantic', 'dask', 'nltk', 'ipywidgets', 'tqdm', 'yaml', 'polars'}"
    code = f"import sys, rubricate; print({heavy} & set(sys.modules))"
    assert python(code).communicate()[0] == "set()\n"


def test_a_title_needs_no_pandas():
    code = "import sys, rubricate.cli; rubricate.title(b'<h1>Dues'); print('pandas' in sys.modules)"
    assert python(code).communicate()[0] == "False\n"


@pytest.mark.parametrize(
    "modules", ["pandas, rubricate", "rubricate, pandas", "rubricate.tables, pandas"]
)
def test_the_accessors_are_there_in_any_order_of_imports(modules):
    code = f"import {modules}; print(pandas.DataFrame({{'a': ['Dues']}}).a.rb.title()[0])"
    assert python(code).communicate()[0] == "Dues\n"
