"""A changed function is a changed pipeline, and a function that has merely run is not."""

import json
import os
import subprocess
import sys
import textwrap

import pytest
import rubricate as rb
from helpers import ROOT, write
from rubricate.steps.description import identify
from rubricate.steps.identity import code_hash, for_run

IMPORTS = "import collections, functools, itertools, random, re, threading\n"
OBJECT = """
class Tagger:
    def __init__(self, word):
        self.word, self.lock, self.calls, self.seen = word, threading.Lock(), 0, []
    def tag(self, text):
        self.calls += 1
        self.seen.append(text)
        return self.word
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
    "WORDS = {X, 'c', 'd'}\nf = lambda text: [word in WORDS for word in text]",
    "TABLE = {'k': [X]}\nf = lambda text: TABLE['k'][0] + TABLE.get(text, '')",
    "WORDS = [X]\ndef f(text):\n found = {}\n found[WORDS[0]] = WORDS\n return found",
    "WORDS = [X]\ndef f(text):\n own = WORDS.copy()\n own.append(text)\n return own",
    "WORD = re.compile(X)\nf = lambda text: WORD.findall(text)",
    "f = re.compile(X).findall",
    "f = X.join",
    "def f(text) -> X: return text",
    "def g(text): return g(text[1:]) if text else X\nf = lambda text: g(text)",
    "@functools.cache\ndef f(text): return X",
    "@functools.singledispatch\ndef f(text): return X",
    "f = functools.partial(lambda text, end: text + end, end=X)",
    "import numpy\nROW = numpy.array([X])\nf = lambda text: ROW[0]",
    "import pandas\nROWS = pandas.DataFrame({'a': [X]})\nf = lambda text: ROWS.a[0]",
    "import enum\nclass E(enum.Enum): A = X\nf = lambda text: E.A.value",
    "class C:\n END = X\n @staticmethod\n def f(text): return C.END\nf = C.f",
    "class C:\n @property\n def end(self): return X\n def f(self, _): return self.end\nf = C().f",
    "S = {'end': X, 'n': 0, 'log': []}\ndef f(text):\n S['n'] += 1\n S['log'].append(S['end'])",
    "P = collections.namedtuple('P', 'a')\np = P(X)\nf = lambda text: p.a",
    OBJECT + "f = Tagger(X)",
    OBJECT + "f = Tagger(X).tag",
    OBJECT + "tagger = Tagger(X)\nf = lambda text: tagger(text)",
    OBJECT + "tagger = Tagger(X)\nf = lambda text: tagger.tag(text)",
    "LOG = []\ndef f(text):\n LOG.append(text)\n return X",
    "LOG = []\ndef g(text): LOG.append(text)\nf = lambda text: (len(LOG), g(text), X)",
    "SEEN = {}\ndef f(text):\n SEEN[text.lower() if text else 0] = X",
    "N = collections.Counter()\ndef f(text):\n N[text] += 1\n return X",
    "BY = collections.defaultdict(list)\ndef f(text): BY[text[0]].append(X)",
    "calls = 0\ndef f(text):\n global calls\n calls += 1\n return X",
    "def g():\n n = 0\n def f(text):\n  nonlocal n\n  n += 1\n  return X\n return f\nf = g()",
    "def g(log): return lambda text: log.append(X)\nf = g([])",
    "def f(text, cache={}): return cache.setdefault(text, X)",
    "f = functools.partial(lambda log, text: log.append(X), [])",
    "ids = itertools.count()\nf = lambda text: (next(ids), X)",
    "from random import choice\nf = lambda text: choice(X + 'cd')",
    "NAMES = {'tea': X}\ndef f(text):\n if text not in NAMES: NAMES[text] = text.title()",
    "NAMES = {'tea': X}\nf = lambda text: NAMES.setdefault(text, 'other')",
    "STOP = {X}\nf = lambda text: STOP.add(text)",
    "end = X\ndef f(text):\n global end\n end += text",
    "class K:\n def __call__(self, text): self.model = self.model or 'c'\nf = K()\nf.model = X",
    "class K:\n @functools.cache\n def __call__(self, text): return X\nf = K()",
    "def f(text): return f.end\nf.end = X",
    "import types\nT = types.MappingProxyType({'a': X})\nf = lambda text: T['a']",
    "T = {X: 1}.keys()\nf = lambda text: text in T",
    "T = {1: X}.values()\nf = lambda text: text in T",
    "import pydantic\nclass K(pydantic.BaseModel): end: str = X\nf = lambda text: K().end",
    "import pydantic\nclass K(pydantic.BaseModel): _end: str = X\nf = lambda text: K()._end",
    "D = collections.defaultdict(str, a=X)\nf = lambda text: D[text]",
    "C = {'a': X}\ndef put(cache, text): cache[text] = 1\nf = lambda text: put(C, text)",
    "R = random.Random(X)\nf = lambda text: R.random()",
    "import numpy\nR = numpy.random.default_rng(ord(X))\nf = lambda text: R.random()",
    "import html.parser\nP = html.parser.HTMLParser()\nf = lambda text: P.feed(text + X)",
    "ids = itertools.count(ord(X))\nf = lambda text: next(ids)",
    "ends = itertools.cycle([X, 'c'])\nf = lambda text: next(ends)",
    "ends = (end for end in [X] * 9)\nf = lambda text: next(ends)",
    "import sqlite3\nDB = sqlite3.connect(':memory:')\nf = lambda _: DB.execute('select ?', [X])",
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
    for text in ("Dues rise.", "Tides turn.", "We sail."):
        with for_run(lambda: code_hash(function)) as identity:
            assert identity == before
            function(text)


def run(function, to="out"):
    return rb.Function(function, "name").run("in.csv", to)


def test_a_run_resumes_with_what_its_function_changed_but_not_with_an_edit():
    write("in.csv", "content\ntea\nrum\n")
    names = {"tea": "Tea"}

    def name(text):
        if text not in names:
            names[text] = text.title()
            raise KeyboardInterrupt
        return names[text]

    with pytest.raises(KeyboardInterrupt):
        run(name)
    assert run(name).documents == 2
    assert run(name).already_done
    names["tea"] = "Chai"
    with pytest.raises(rb.RubricateError, match="another pipeline"):
        run(name)


def test_what_one_pipeline_fills_is_a_change_for_another():
    write("in.csv", "content\ntea\n")
    seen = []
    run(lambda text: len(seen))
    run(lambda text: seen.append(text), to="other")
    with pytest.raises(rb.RubricateError, match="another pipeline"):
        run(lambda text: len(seen))


def test_every_process_gives_the_same_hashes():
    code = "from test_identity import *; print([code_hash(defined(each)) for each in CHANGES])"
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONHASHSEED": "7"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert printed.strip() == str([code_hash(defined(source)) for source in CHANGES])


def test_library_functions_differ_by_name():
    functions = [str.upper, str.lower, len, repr, textwrap.dedent, textwrap.fill, int, float]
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


def test_odd_objects_have_a_hash():
    class Hostile:
        def __getattribute__(self, name):
            raise RuntimeError(name)

    loop, deep = [], []
    loop.append(loop)
    for _ in range(5000):
        deep = [deep]
    odd = [Hostile(), loop, deep, 10**5000, "\ud83d", sys.stdout, (x for x in "a"), sys]
    assert len(set(map(code_hash, odd))) == len(odd)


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
