import json
import random
import re
import stat
import sys
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Literal

import jsonschema
import pydantic
import pytest
import regex
import rubricate as rb
from helpers import ROOT, write
from rubricate.base.options import Options
from rubricate.base.registry import InFiles
from rubricate.config.schema import schema
from rubricate.handlers.base import Handlers
from rubricate.handlers.conditions import Condition
from rubricate.ops.matchers import Matcher

load = rb.Pipeline.from_string
TITLE = rb.TitleGenerator(to_field="título", on_set="append")
SAME = {
    "yaml": (
        "# a note\nhandlers:\n  - handler:\n      class: "
        "TitleGeneratorTransformer\n      toField: título\n"
    ),
    "json": (
        '{ // a note\n handlers: [{"class": "TitleGeneratorTransformer", /* x */ '
        '"toField": "título",},] # y\n}'
    ),
    "xml": (
        '<importer>\n<handlers><handler toField="título">\n<class> '
        "TitleGeneratorTransformer </class></handler></handlers></importer>"
    ),
}
RICH = rb.Pipeline(
    [
        rb.SaveDocument("raw/${x}", escape=True, label="#set($a = 1) ## $b $!{c} $$!{"),
        rb.TextBetween(
            operations=[
                rb.Pair(" no\r\n\t", "007", to_field="null", overlap=True),
                rb.Pair(
                    re.compile("a . b", re.X | re.I),
                    regex.compile(r"\p{Lu}", regex.V1),
                    to_field="é\u2028\x85",
                ),
                rb.Pair(
                    rb.TextMatcher(""),
                    rb.TextMatcher("$${", method="csv", trim=True),
                    field_matcher="~",
                    first=True,
                ),
            ],
            restrict_to=[
                {"lang": ["fr", "de"]},
                ~rb.BlankCondition(),
                rb.ReferenceCondition(),
                {"none": []},
            ],
        ),
        rb.Parse(source_charset="latin-1"),
        rb.IfNot(
            rb.AllOf(rb.ReferenceCondition("x") | rb.AnyOf(), rb.TextCondition("f"), label="all"),
            rb.TitleGenerator(
                strategy="phrase", title_max_length=-1, splitter=rb.SentenceSplitter("de", ["abk"])
            ),
            otherwise=[rb.If(rb.BlankCondition("t", match_any_blank=True))],
            restrict_to={"a": "b"},
        ),
    ]
)


@pytest.mark.parametrize("format", SAME)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("suffix", [True, False])
def test_formats_as_people_save_them(format, encoding, suffix):
    path = write(
        "importer" + f".{format.upper()}" * suffix,
        SAME[format].replace("\n", "\r\n").encode(encoding),
    )
    assert rb.Pipeline.from_file(path).handlers == (TITLE,)


def test_a_declared_encoding():
    xml = (
        '<?xml version="1.0" encoding="Shift_JIS"?><handler '
        'class="TitleGeneratorTransformer" toField="題"/>'
    )
    assert (
        rb.Pipeline.from_file(write("c.xml", xml.encode("shift_jis"))).handlers[0].to_field == "題"
    )


@pytest.mark.parametrize("format", SAME)
def test_a_pipeline_reads_back_equal(format):
    RICH.to_file(f"p.{format}")
    assert rb.Pipeline.from_file(f"p.{format}") == RICH == rb.Pipeline.from_dict(RICH.to_dict())


@pytest.mark.parametrize("format", SAME)
def test_a_stored_file_of_format_1_opens(format):
    assert rb.Pipeline.from_file(ROOT / f"tests/stored/pipeline-format-1.{format}") == RICH


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
@pytest.mark.parametrize("before", [{}, {"p.yaml": "class: DefaultParser"}])
def test_a_full_disk_leaves_the_old_file_or_none(before):
    import resource

    for name, text in before.items():
        write(name, text)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        with pytest.raises(rb.RubricateError, match=r"p\.yaml"):
            RICH.to_file("p.yaml")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert {path.name: path.read_text() for path in Path().iterdir()} == before


@pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links and modes")
def test_writing_follows_a_link_and_keeps_the_mode():
    write("shared/real.yaml", "old")
    real = Path("shared/real.yaml")
    real.chmod(0o640)
    Path("p.yaml").symlink_to(real)
    RICH.to_file("p.yaml")
    assert (rb.Pipeline.from_file(real), stat.S_IMODE(real.stat().st_mode)) == (RICH, 0o640)


@pytest.fixture
def newcomers(monkeypatch):
    """A pipeline of classes that config has never heard of, with names that tell it nothing."""
    for family in (rb.Handler, Condition):
        monkeypatch.setattr(family, "registry", dict(family.registry))

    class Entry(Options):
        where: Matcher
        words: tuple[str, ...] = ()
        strict: Annotated[bool, InFiles(default=True)] = False

    class Long(Condition, name="LongCondition"):
        least: int

        def _holds(self, batch, rows):
            return rows

    class Stamp(rb.Handler, name="StampTransformer"):
        entries: Annotated[tuple[Entry, ...], InFiles(name="stamps", item="stamp")]
        odd_matcher: int = 0
        operations: Literal["few", "many"] | None = None
        tag: Annotated[tuple[str, ...], InFiles(repeats=True)] = ()
        unless: pydantic.InstanceOf[Condition] | None = None
        afterwards: Handlers = ()

        def _apply(self, batch, rows):
            pass

    class Stop(rb.Handler, name="stop", is_key=True):
        def _apply(self, batch, rows):
            pass

    entries = [Entry(where="a", words=[" x\r", "", "y"]), Entry(where=re.compile("b"), strict=True)]
    stamp = Stamp(
        entries=entries,
        odd_matcher=3,
        operations="few",
        tag=["p", "q"],
        unless=~Long(least=5),
        afterwards=[Stop(), rb.Parse()],
    )
    return rb.Pipeline([stamp, Stop(label="last", restrict_to=Long(least=1))])


@pytest.mark.parametrize("format", SAME)
def test_a_new_handler_needs_nothing_from_config(format, newcomers):
    assert load(newcomers.to_string(format)) == newcomers
    jsonschema.validate(newcomers.to_dict(), schema())
    with pytest.raises(rb.RubricateError, match=r"stamps: Stamp needs this option.* with where"):
        load("class: StampTransformer")


def test_the_schema():
    assert json.loads(files("rubricate").joinpath("pipeline.schema.json").read_text()) == schema()
    jsonschema.validate(RICH.to_dict(), schema())
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"handlers": [{"class": "DefaultParser", "lable": "x"}]}, schema())


@pytest.mark.parametrize(
    "path", sorted((ROOT / "examples").glob("importer*")), ids=lambda p: p.name
)
def test_the_examples_title_a_page(path):
    page = rb.Document(b"<title>Dues &amp; fees</title><p>They rise.</p>", "a.html")
    assert rb.Pipeline.from_file(path)(page).metadata["title"] == ["Dues & fees"]


def test_crawler_files():
    assert load(
        "id: x\nstartReferences: ['${unset}']\nimporter:\n  tempDir: /t\n  handlers: "
        "{class: DefaultParser}"
    ).handlers == (rb.Parse(),)
    xml = """<httpcollector id="c" xmlns:xsi="x"><crawlerDefaults><importer><postParseHandlers>
      <handler class="com.x.TitleGeneratorTagger"/></postParseHandlers></importer></crawlerDefaults>
      <crawlers><crawler id="one"/><crawler id="two"><importer/></crawler></crawlers>
      </httpcollector>"""
    assert load(xml, crawler="one").handlers == (
        rb.Parse(norconex_fields=True),
        rb.TitleGenerator(on_set="append", max_read_size=10_000),
    )
    assert load(xml, crawler="two").handlers == (rb.Parse(norconex_fields=True),)
    with pytest.raises(rb.RubricateError, match="set crawler to one of one, two"):
        load(xml)


def test_flows_of_both_versions():
    v3 = """<if><conditions operator="or"><condition class="BlankCondition"/><conditions>
      <condition class="ReferenceCondition"><valueMatcher> a </valueMatcher></condition>
      </conditions></conditions>
      <then/><else><handler class="TitleGeneratorTagger" maxReadSize="0"/></else></if>"""
    either = rb.BlankCondition() | rb.AllOf(rb.ReferenceCondition("a"))
    assert load(v3).handlers == (rb.If(either, otherwise=rb.TitleGenerator(on_set="append")),)
    v4 = """<handlers><ifNot><condition><noneOf><condition class="ReferenceCondition">
      <valueMatcher> a </valueMatcher></condition></noneOf></condition></ifNot></handlers>"""
    assert load(v4).handlers == (rb.IfNot(~rb.ReferenceCondition(" a ")),)


@pytest.mark.parametrize("text", ["no", "1.10", "007", "1e3", "2031-01-02", "$x ## y", "True"])
def test_yaml_scalars_stay_text(text):
    quoted = f"'{text}'" if "#" in text else text
    assert load(f"class: TitleGeneratorTransformer\ntoField: {quoted}").handlers[0].to_field == text


def test_yaml_anchors_and_letter_case():
    pipeline = load("- &t {Class: titlegeneratortransformer, TO_FIELD: a}\n- {<<: *t, label: b}")
    assert [handler.to_field for handler in pipeline.handlers] == ["a", "a"]


def test_variables(monkeypatch):
    monkeypatch.setenv("MAX_LEN", "40")
    monkeypatch.setenv("field", "ignored")
    text = """{"class": "${p|'a.b'}.TitleGeneratorTransformer", "toField": "${field}$${x}",
      "titleMaxLength": ${maxLen}}"""
    expected = rb.TitleGenerator(to_field='", <a> ${y}${x}', title_max_length=40, on_set="append")
    assert load(text, {"field": '", <a> ${y}'}).handlers == (expected,)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        *((name, "fallback") for name in ("harbour", "Harbour", "_harbour", "savedir")),
        *((name, "set") for name in ("HARBOUR", "saveDir", "save_dir", "save.dir", "SAVE-DIR")),
    ],
)
def test_the_environment_answers_one_word_only_in_its_own_case(name, expected, monkeypatch):
    monkeypatch.setenv("HARBOUR", "set")
    monkeypatch.setenv("SAVE_DIR", "set")
    config = f"class: SaveDocumentTransformer\nsaveDir: ${{{name}|'fallback'}}"
    assert load(config).handlers[0].save_dir == expected


def test_a_declared_entity_is_filled_in_beside_a_dtd():
    xml = """<!DOCTYPE handler SYSTEM "a.dtd" [<!ENTITY t "título">]>
      <handler class="TitleGeneratorTransformer" toField="&t;"/>"""
    assert load(xml).handlers == (TITLE,)


LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{i}: &a{i} [*a{i - 1}, *a{i - 1}]\n" for i in range(1, 60))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "class: TitleGeneratorTransformer\ntitleMaxLenght: 5",
            "line 2: titleMaxLenght: did you mean titleMaxLength?",
        ),
        (
            '{"class": "TitleGeneratorTransformer",\n\n"onSet": "merge"}',
            "line 3: onSet: got 'merge'",
        ),
        (
            '<handler class="TextBetweenTagger">\n<textBetween toField="a"/></handler>',
            "line 2: startMatcher",
        ),
        ("class: TextBetweenTransformer", "operations"),
        ("class: DefaultParser\nlabel: a\nlabel: b", "line 3: label is given twice"),
        ("class: UuidTransformer", "no handler UuidTransformer"),
        ("if: {condition: {class: DateCondition}}", "no condition DateCondition"),
        ("handler: {class: DefaultParser}\nhandlr: {}", "handlr"),
        (
            "<importer><preParseHandlers><tagger class='x'/></preParseHandlers></importer>",
            "Norconex 2",
        ),
        ("<handler class='TitleGeneratorTagger' overwrite='true'/>", "use onSet"),
        (
            "<handler class='TitleGeneratorTagger'><restrictTo field='a'>b</restrictTo></handler>",
            "Norconex 2",
        ),
        ("\n#if($a)\nclass: DefaultParser", "line 2: the Velocity directive #if"),
        ('<importer>#parse("x.xml")</importer>', "#parse"),
        ("class: ${unset_variable}", "variable unset_variable is not set"),
        ("formatVersion: 2\nhandlers: []", "newer rubricate"),
        ("handlres: []", "did you mean handlers?"),
        ("", "no handlers"),
        ('{"a" 1}', "no valid JSON"),
        ("a: [", "no valid YAML"),
        ("<a><b></a>", "no valid XML"),
        ('<!DOCTYPE a [<!ENTITY x SYSTEM "secret.txt">]><a>&x;</a>', "never fetched"),
        ('<!DOCTYPE a [<!ENTITY x "y"><!ENTITY z "&x;&x;">]><a>&z;</a>', "uses another entity"),
        ('<!DOCTYPE a SYSTEM "a.dtd"><a b="&lt;&nbsp;"/>', "entity 'nbsp' is not declared"),
        ('\n<?xml\nversion="1.0"?>\n<a>&nbsp;</a>', "line 4: the entity 'nbsp' is not declared"),
        (LAUGHS, "expands to over"),
        ("a: &a [*a]", "no earlier anchor"),
        ("[" * 100_000, "nest"),
        ("{a:" * 100_000, "nested more than"),
        ("<a>" * 100_000, "nested more than"),
        (" " * 3_000_000, "over 2 MB"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_refusals_name_the_file_and_the_cause(text, message):
    with pytest.raises(rb.RubricateError, match=f"^mine.*{re.escape(message)}"):
        rb.Pipeline.from_file(write("mine", text))


@pytest.mark.parametrize(
    ("name", "hint"),
    [
        ("TitleGeneratorTransfomer", "did you mean TitleGeneratorTransformer?"),
        ("ConstantsTagger", "did you mean ConstantTagger?"),
        ("UuidTransformer", "choose from"),
        ("StripAfterTransformer", "choose from"),
        ("DateMetadataFilter", "choose from"),
        ("DOMFilter", "choose from"),
    ],
)
def test_only_a_close_name_is_suggested(name, hint):
    with pytest.raises(rb.RubricateError, match=re.escape(f"{name}; remove it, or {hint}")):
        load(f"class: {name}")


def test_a_dict_names_the_path_and_may_not_hold_itself():
    with pytest.raises(rb.RubricateError, match=r"handlers\[0\]\.lable: .*did you mean label"):
        rb.Pipeline.from_dict({"handlers": [{"class": "DefaultParser", "lable": "x"}]})
    loop = []
    loop.append(loop)
    with pytest.raises(rb.RubricateError, match="nested more than"):
        rb.Pipeline.from_dict(loop)


@pytest.mark.parametrize("format", SAME)
def test_a_damaged_file_loads_or_is_refused(format):
    rng, refused = random.Random(1), 0
    tokens = re.findall(r"\w+|\W", RICH.to_string(format))
    for _ in range(700):
        damaged = list(tokens)
        for _ in range(rng.randint(1, 2)):
            at = rng.randrange(len(damaged))
            damaged[at : at + rng.choice([0, 1, 1, 5])] = rng.choices(
                [*tokens, "\0", "\ud800", "&", "*"], k=rng.randrange(2)
            )
        try:
            assert isinstance(load("".join(damaged), format=format), rb.Pipeline)
        except rb.RubricateError:
            refused += 1
    assert 100 < refused < 700


def test_an_unknown_class_that_ends_in_a_dot_is_named():
    with pytest.raises(rb.RubricateError, match=re.escape("no handler DefaultParser.;")):
        load("class: DefaultParser.")
