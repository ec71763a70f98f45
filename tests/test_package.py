import ast
import re

from helpers import ROOT, python


def test_imports_run_one_way():
    table = (ROOT / "docs/architecture.md").read_text(encoding="utf-8").split("| Layer |")[1]
    order = [
        "_native",
        "__version__",
        *re.findall(r"`(\w+)`", table.partition("##")[0]),
        "__main__",
        "__init__",
    ]
    services, package, against = {"config", "corpus", "display"}, ROOT / "python/rubricate", []
    for path in package.rglob("*.py"):
        parts = path.relative_to(package).with_suffix("").parts
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.level == len(parts):
                for target in (
                    [node.module.partition(".")[0]] if node.module else [a.name for a in node.names]
                ):
                    if (
                        order.index(target) > order.index(parts[0])
                        or {target, parts[0]} <= services
                    ):
                        against.append((*parts, target))
    assert against == [("handlers", "base", "pipeline")]


def test_heavy_libraries_load_on_first_use():
    heavy = (
        "{'pydantic', 'dask', 'nltk', 'resiliparse', 'ipywidgets', 'tqdm', 'yaml', "
        "'docx', 'polars'}"
    )
    code = f"import sys, rubricate; print({heavy} & set(sys.modules))"
    assert python(code).communicate()[0] == "set()\n"
