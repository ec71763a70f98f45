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
    ("text", "message"),
    [
        ('<handler class="TextFilter" onMatch="skip"/>', "line 1: onMatch: got 'skip'"),
        ('<handler class="RegexContentFilter"><regex>(</regex></handler>', "line 1: pattern"),
        ('<handler class="DOMTagger">\n<dom selector="p"/></handler>', "line 2: toField"),
        ('<handler class="DeleteTagger"/>', "name the fields to delete"),
        ('<handler class="ScriptFilter"/>', "no handler ScriptFilter"),
        ('<preParseHandlers><filter class="TextFilter"/></preParseHandlers>', "Norconex 2"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(rb.RubricateError, match=message):
        load(text)
