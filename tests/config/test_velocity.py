"""Variables, `#set`, `#parse` and `#include`."""

import random
import re

import pytest
import rubricate as rb
from helpers import write

load = rb.Pipeline.from_string


def step(label):
    return f'<handler class="DefaultParser" label="{label}"/>'


def labels(text, variables=None):
    pipeline = rb.Pipeline.from_file(write("c.xml", text), variables)
    return [handler.label for handler in pipeline.handlers]


@pytest.mark.parametrize(
    ("head", "label", "expected"),
    [
        ('#set($a = "x")', "$a ${a}y $a-z $a.b ${a}.b $ab $a.", "x xy x-z $a.b x.b $ab x."),
        ('#set($a = "x")', r"$!a $!{a} $!{none} $${a} \$a $1 $", r"x x  ${a} \$a $1 $"),
        ("#set($a = 1)#set($b = '$a ${a} $out')", "$b", "$a ${a} $out"),
        ('#set($a = 1)#set($b = "$a$out")#set($a = 2)', "${b}s $a", "1sides 2"),
        ('#set($out = "$out/in")', "$out", "side/in"),
        ("#{set}($a = 'it''s') ## a note\n#set(${b} = $a)", "$b", "it's"),
        ('#set($a = "&lt;b&gt;")', "$a", "<b>"),
        ('#set($a = "x")', "$out$a $none$a", "sidex $nonex"),
        ('<!-- #set($a = "x") -->', "$a", "x"),
        ("#set($a = 1)\n## #set($a = 2)\n#* #set($a = 3)\n*#", "$a ## b", "1 ## b"),
        ("", "$out $HARBOUR ${HARBOUR}", "side $HARBOUR Bergen"),
    ],
)
def test_references(head, label, expected, monkeypatch):
    monkeypatch.setenv("HARBOUR", "Bergen")
    assert labels(f"{head}\n{step(label)}", {"out": "side"}) == [expected]


def test_set_in_yaml_and_json():
    for text in ("{class: DefaultParser, label: $a}", "class: DefaultParser\nlabel: $a"):
        assert load(f'#set($a = "x")\n{text}').handlers == (rb.Parse(label="x"),)


def test_who_wins(monkeypatch):
    for name in "abcd":
        monkeypatch.setenv(name, "environment")
    write("c.properties", "a=file\nb=file\nc=file")
    write("c.variables", "d=unread")
    text = "#set($a = 'set')" + step("${a} ${b} ${c} ${d}")
    assert labels(text, {"a": "given", "b": "given"}) == ["set given file environment"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_properties_as_people_save_them(encoding):
    lines = [
        "# a = no \\",
        "a : caf\\u00e9 olé\\",
        "   \\ud83d\\udea2",
        "b  x\\\\",
        "c=1&amp;2",
        "d",
    ]
    write("c.properties", "\r\n".join(lines).encode(encoding))
    assert labels(step("$a|$b|$c|$d")) == ["café olé🚢|x\\|1&2|"]


def test_a_value_from_outside_stays_text():
    value = '"/><handler class="Reject"/> #parse("x") $other ${other}'
    write("c.variables", f"beside = {value}\nother = no")
    write("part.xml", '<?xml version="1.0"?>\n<!DOCTYPE xml>\n' + step("$own"))
    write("part.variables", f"own = {value}")
    steps = "".join(map(step, ["$given", "$beside", "$copy", "$own"]))
    text = f'#set($copy = "$given")<handlers>#parse("part.xml"){steps}</handlers>'
    assert labels(text, {"given": value}) == [value] * 5


def test_fragments_share_variables_and_are_found_from_their_own_folder():
    write("a/one.xml", '#set($x = "$x+one")#parse("../b/two.xml")')
    write("b/two.xml", step("$x") + '#include("raw.xml")')
    write("b/raw.xml", step("$x ${x} $given #set($x = 1)"))
    text = f'#set($x = "top")<handlers>#parse("$dir/one.xml"){step("$x")}</handlers>'
    found = labels(text, {"dir": "a", "given": "no"})
    assert found == ["top+one", "$x ${x} $given #set($x = 1)", "top+one"]


def test_an_error_names_the_line_where_it_was_written():
    write("good.xml", f"\n\n{step('a')}\n")
    write("bad.xml", "\n<handler class='Nothing'/>")
    with pytest.raises(rb.RubricateError, match=r"^c\.xml, bad\.xml, line 2: .* Nothing"):
        labels('<handlers>\n#parse("good.xml")\n#parse("bad.xml")\n</handlers>')
    with pytest.raises(rb.RubricateError, match=r"^c\.xml, line 4: .* Nothing"):
        labels('#set($a =\n1)<handlers>\n#parse("good.xml")\n<handler class="Nothing"/></handlers>')


def chain(length, times):
    return {f"f{n}": f'#parse("f{n + 1}")' * times for n in range(length)} | {f"f{length}": ""}


@pytest.mark.parametrize(
    ("text", "beside", "message"),
    [
        ('#parse("f0")', {"f0": '#parse("./c.xml")'}, "leads back to a file"),
        ('#parse("f0")', chain(20, 1), "more than 16 deep"),
        ('#parse("f0")', chain(12, 9), "over 1,000 fragments"),
        ('#include("f0")' * 3, {"f0": "x" * 900_000}, "add over 2 MB"),
        ('#set($a = "xx")' + '#set($a = "$a$a")' * 60, {}, "add over 2 MB"),
        (step("$a" * 50), {"c.variables": "a=" + "x" * 900_000}, "fill in over 16 MB"),
        ('#parse(".")', {}, "there is no file"),
        ("#set($a = 1 + 1)", {}, "evaluates nothing"),
        ("#set($a = $b.getClass())", {}, "evaluates nothing"),
        ("#foreach($a in $b)", {}, "#foreach is not supported"),
        ("#set($a = 1)\n#* open", {}, "line 2: the comment"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals(text, beside, message):
    for name, content in beside.items():
        write(name, content)
    with pytest.raises(rb.RubricateError, match=re.escape(message)):
        labels(text)


def test_a_string_reads_no_files():
    write("part.xml", step("a"))
    with pytest.raises(rb.RubricateError, match="from_file"):
        load('#parse("part.xml")')


@pytest.mark.parametrize("format", ["yaml", "json", "xml"])
def test_what_we_write_is_never_filled(format):
    rng = random.Random(3)
    pieces = [*"$$${}!\\a \n'#", "$a", "${a}", "#set($a = 1)", '#parse("a")', "##", "#*"]
    texts = ("".join(rng.choices(pieces, k=6)) for _ in range(300))
    pipeline = rb.Pipeline([rb.Parse(label=text) for text in texts])
    write("p.properties", "a = file")
    pipeline.to_file(f"p.{format}")
    assert rb.Pipeline.from_file(f"p.{format}", {"a": "given"}) == pipeline
    assert rb.Pipeline.from_dict(pipeline.to_dict(), {"a": "given"}) == pipeline
