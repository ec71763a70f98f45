"""Version 3's rules that the handler cases do not show."""

import pandas as pd
import pytest
import rubricate as rb

load = rb.Pipeline.from_string


def text_filter(field, value):
    matchers = f"<fieldMatcher>{field}</fieldMatcher><valueMatcher>{value}</valueMatcher>"
    return f'<handler class="TextFilter">{matchers}</handler>'


def test_an_include_counts_only_in_a_branch_that_is_taken():
    pipeline = load(f"""<handlers><if>
      <condition class="BlankCondition"><fieldMatcher>free</fieldMatcher></condition>
      <then>{text_filter("lang", "fr")}</then></if>
      <handler class="KeepOnlyTagger"><fieldMatcher>free</fieldMatcher></handler></handlers>""")
    frame = pd.DataFrame({"content": "x", "lang": ["fr", "en", "en"], "free": [None, None, "yes"]})
    assert rb.enrich(frame, pipeline)["rubricate.rejected"].notna().tolist() == [False, True, False]


@pytest.mark.parametrize(
    "step",
    [
        '<handler class="TextFilter">{}</handler>',
        '<ifNot><condition class="TextCondition">{}</condition><then><reject/></then></ifNot>',
    ],
)
def test_an_empty_value_matcher_asks_for_an_absent_field(step):
    matchers = "<fieldMatcher>a</fieldMatcher><valueMatcher/>"
    pipeline = load(f"<preParseHandlers>{step.format(matchers)}</preParseHandlers>")
    assert [pipeline(rb.Document(metadata={name: "x"})).rejected for name in "ab"] == [True, False]


def test_a_named_group_is_no_variable(monkeypatch):
    monkeypatch.setenv("year", "never")
    pipeline = load(
        r"""<handler class="ReplaceTransformer"><replace><toValue>${year}${end}</toValue>
      <valueMatcher method="regex">(?&lt;year>\d+)-.*</valueMatcher></replace></handler>""",
        {"end": "!"},
    )
    assert pipeline(rb.Document("2031-06")).content == "2031!"


def test_a_replacement_of_content_needs_a_value_to_do_anything():
    entry = '<replace><valueMatcher partial="true">{}</valueMatcher>{}</replace>'.format
    entries = entry("a", "") + entry("b", "<toValue/>") + entry("c", "<toValue></toValue>")
    pipeline = load(f'<handler class="ReplaceTransformer">{entries}</handler>')
    assert pipeline(rb.Document("abc")).content == "ab"


def test_a_flag_that_we_lack_may_be_off():
    tagger = '<handler class="RegexTagger"><pattern toField="a" {}>x</pattern></handler>'.format
    assert load(tagger('canonEq="false"')) == load(tagger(""))
    with pytest.raises(rb.RubricateError, match="canonEq"):
        load(tagger('canonEq="true"'))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<handler class="TextFilter" onMatch="skip"/>', "line 1: onMatch: got 'skip'"),
        ('<handler class="RegexContentFilter"><regex>(</regex></handler>', "line 1: pattern"),
        ('<handler class="DOMTagger">\n<dom selector="p"/></handler>', "line 2: toField"),
        ('<handler class="TextFilter"/>', "valueMatcher: TextFilter needs"),
        ('<handler class="DeleteTagger"/>', "name the fields to delete"),
        ('<handler class="ScriptFilter"/>', "no handler ScriptFilter"),
        ('<preParseHandlers><filter class="TextFilter"/></preParseHandlers>', "Norconex 2"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(rb.RubricateError, match=message):
        load(text)
