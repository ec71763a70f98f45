from helpers import python


def test_heavy_libraries_load_on_first_use():
    heavy = (
        "{'pydantic', 'dask', 'nltk', 'resiliparse', 'ipywidgets', 'tqdm', 'yaml', "
        "'docx', 'polars'}"
    )
    code = f"import sys, rubricate; print({heavy} & set(sys.modules))"
    assert python(code).communicate()[0] == "set()\n"
