"""A changed function is a changed pipeline, and a function that has merely run is not."""

import json
import math
import os
import subprocess
import sys
import textwrap

import pytest
import rubricate as rb
from helpers import ROOT, write
from rubricate.steps.description import identify
from rubricate.steps.identity import code_hash

IMPORTS = "import collections, dataclasses, functools, itertools, random, re, threading\n"
OBJECT = """
class Tagger:
    made = 0
    def __init__(self):
        self.lock, self.seen = threading.Lock(), []
    def tag(self, text):
        Tagger.made += 1
        self.seen.append(text)
        return X
    def __call__(self, text):
        return self.tag(text)
"""
# Each defines `f`, with a value in place of X.
CHANGES = [
    "f = lambda text: text + X",
    "f = lambda text: [word + X for word in text]",
    "f = lambda text: text in {X, 'c', 'd'}",
    "f = lambda text: dict(**{X: text})",
    "def f(text, end=X): return text + end",
    "def f(text, *, end=X): return text + end",
    "f = (lambda end: lambda text: text + end)(X)",
    "END = X\nf = lambda text: text + END",
    "WORDS = frozenset({X, 'c', 'd'})\nf = lambda text: [word in WORDS for word in text]",
    "WORD = re.compile(X)\nf = lambda text: WORD.findall(text)",
    "f = re.compile(X).findall",
    "f = X.join",
    "def g(text): return g(text[1:]) if text else X\nf = lambda text: g(text)",
    "@functools.cache\ndef f(text): return X",
    "@functools.singledispatch\ndef f(text): return X",
    "f = functools.partial(lambda text, end: text + end, end=X)",
    "import enum\nclass E(enum.Enum): A = X\nf = lambda text: E.A.value",
    "class C:\n END = X\n @staticmethod\n def f(text): return C.END\nf = C.f",
    "class C:\n @classmethod\n def g(cls): return X\nf = lambda text: C.g()",
    "class C:\n @property\n def end(self): return X\n def f(self, _): return self.end\nf = C().f",
    "P = collections.namedtuple('P', 'a')\np = P(X)\nf = lambda text: p.a",
    "@dataclasses.dataclass(frozen=True)\nclass P: a: str\np = P(X)\nf = lambda text: p.a",
    OBJECT + "f = Tagger()",
    OBJECT + "f = Tagger().tag",
    OBJECT + "tagger = Tagger()\nf = lambda text: tagger.tag(text)",
    "LOG = []\ndef g(text): LOG.append(text)\nf = lambda text: (len(LOG), g(text), X)",
    "calls = 0\ndef f(text):\n global calls\n calls += 1\n return X",
    "M = None\ndef load():\n global M\n M = M or random.Random()\nf = lambda _: (load(), M, X)",
    "def g():\n n = 0\n def f(text):\n  nonlocal n\n  n += 1\n  return X\n return f\nf = g()",
    "def f(text, cache={}): return cache.setdefault(text, X)",
    "ids = itertools.count()\nf = lambda text: (next(ids), X)",
    "from random import choice\nf = lambda text: choice(X + 'cd')",
    "R = random.Random()\nf = lambda text: (R.random(), X)",
    "import tqdm\nbar = tqdm.tqdm(disable=True)\nf = lambda text: (bar.update(), X)",
    "class K:\n @functools.cache\n def __call__(self, text): return X\nf = K()",
    "import pydantic\nclass K(pydantic.BaseModel): end: str = ''\nf = lambda _: K().end + X",
    "class C: end = X\nclass R:\n def __init__(self, end): self.end = end\nf = lambda _: R(C.end)",
    "@dataclasses.dataclass\nclass P:\n def __post_init__(self): return X\nf = lambda _: P()",
    "import typing\nclass P(typing.NamedTuple):\n def g(self, _): return X\nf = P().g",
    "import pydantic\nclass K(pydantic.BaseModel, frozen=True): a: str\nk=K(a=X)\nf=lambda _: k",
    "import rubricate\nstep = rubricate.Constant('a', X)\nf = lambda _: step",
    "S = slice(ord(X))\nf = lambda text: text[S]",
    "import operator\nf = operator.itemgetter(slice(ord(X)))",
    "import numpy\nf = numpy.vectorize(lambda text: X)",
    "f = functools.singledispatch(len)\nf.register(str, lambda text: X)",
    "import datetime\nT = datetime.time(ord(X) - 90)\nf = lambda _: T",
    "import enum\nclass E(enum.Enum): A = frozenset({X, 'c', 'd'})\ne = E.A\nf = lambda _: e",
    "class A:\n def __getattr__(self, name): return A()\na = A()\nf = lambda _: (a.n, X)",
]


def defined(source, value="'a'", above="", place="<cell 1>"):
    names = {"__name__": "__main__"}
    exec(compile(above + IMPORTS + source.replace("X", value), place, "exec"), names)
    return names["f"]


@pytest.mark.parametrize("source", CHANGES)
def test_only_a_change_changes_the_hash(source):
    function = defined(source)
    before = code_hash(function)
    assert code_hash(defined(source, "'b'")) != before
    assert code_hash(defined(source, above="\n\nother = 1\n", place="<cell 7>")) == before
    function("Dues rise.")
    assert code_hash(function) == before


def run(function, **options):
    return rb.Function(function, "name", **options).run("in.csv", "out")


def test_a_version_says_whether_the_function_has_changed():
    write("in.csv", "content\ntea\n")
    run(lambda text: text.upper())
    with pytest.raises(rb.RubricateError, match="give it version="):
        run(str.upper)
    assert run(str.upper, version="1").already_done
    assert run(lambda text: text.swapcase(), version=1).already_done
    for version in ("2", None):
        with pytest.raises(rb.RubricateError, match=f"now has version={version!r}"):
            run(str.upper, version=version)
    with pytest.raises(rb.RubricateError, match="batchSize"):
        run(str.upper, version="1", batch_size=2)


def test_every_process_gives_the_same_hashes():
    code = "from test_identity import *; print([code_hash(defined(each)) for each in CHANGES])"
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONHASHSEED": "7"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert printed.strip() == str([code_hash(defined(source)) for source in CHANGES])


def test_library_functions_differ_by_name():
    functions = [
        str.upper,
        str.lower,
        math.floor,
        math.ceil,
        len,
        repr,
        textwrap.dedent,
        textwrap.fill,
        int,
        float,
    ]
    assert len(set(map(code_hash, functions))) == len(functions)


@pytest.mark.parametrize(
    "source",
    ["import mine\nf = lambda text: mine.end()", "def f(text):\n import mine\n return mine.end()"],
)
def test_a_users_module_counts_by_its_code(source, monkeypatch, tmp_path):
    hashes = []
    for folder, end in enumerate("aab"):
        write(f"{folder}/mine.py", f"def end(): return {end!r}")
        monkeypatch.syspath_prepend(tmp_path / str(folder))
        hashes.append(code_hash(defined(source)))
        sys.modules.pop("mine", None)
    assert hashes[0] == hashes[1] != hashes[2]


def test_an_object_that_cannot_be_looked_into_does_not_count():
    class Hostile:
        def __getattribute__(self, name):
            raise RuntimeError(name)

    assert code_hash((Hostile(), sys.stdout)) == code_hash((Hostile(), sys.stderr))
    assert code_hash(10**5000) != code_hash("\ud83d")


def test_a_handler_class_counts_by_its_code_and_defaults():
    source = "import rubricate as rb\nclass Mine(rb.Parse):\n {}\nf = Mine()"
    for body in ("end: str = X", "def _apply(self, batch, rows): return X"):
        same, again, other = (
            identify([defined(source.format(body), value)]) for value in ("'a'", "'a'", "'b'")
        )
        assert same == again != other


def test_named_handlers_keep_the_identity_that_outputs_of_format_1_hold():
    stored = ROOT / "tests/stored/pipeline-format-1.json"
    assert identify(rb.Pipeline.from_file(stored).handlers) == json.loads(stored.read_bytes())


def test_a_users_class_is_not_written_as_its_parent():
    class Mine(rb.Parse):
        pass

    with pytest.raises(rb.RubricateError, match="Mine has no name in configuration files"):
        rb.Pipeline([rb.If(rb.BlankCondition(), Mine())]).to_string()
