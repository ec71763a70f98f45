"""What a batch offers to handlers beyond setting fields."""

import json

import pandas as pd
import pytest
import rubricate as rb
from helpers import write
from rubricate.data import columns
from rubricate.data.values import Values


class Reject(rb.Handler):
    def _apply(self, batch, rows):
        batch.outcomes.reject(rows, self._title())


RENAME = rb.Rename("old", "new")
FRAME = pd.DataFrame({"reference": ["a", "b"], "content": ["One.", "Two."], "old": ["x", "y"]})


def test_a_renamed_field_goes_from_a_document_a_frame_and_a_run():
    assert RENAME(rb.Document(metadata={"old": "x"})).metadata == {"new": ["x"]}
    FRAME.to_parquet("in.parquet")
    RENAME.run("in.parquet", "out")
    for result in (FRAME.rb.enrich(RENAME), pd.read_parquet("out")):
        assert ("old" in result, result.new.tolist()) == (False, ["x", "y"])


def test_a_column_stays_for_the_rows_that_a_condition_spares():
    renamed = FRAME.rb.enrich(rb.Rename("old", "new", restrict_to={"old": "x"})).fillna("")
    assert (renamed.old.tolist(), renamed.new.tolist()) == (["", "y"], ["x", ""])


def test_a_rejected_row_skips_later_steps_and_leaves_a_run():
    pipeline = rb.Pipeline([Reject(restrict_to={"old": "x"}), rb.TitleGenerator(to_field="t")])
    enriched = FRAME.rb.enrich(pipeline).fillna("")
    assert enriched["rubricate.rejected"].tolist() == ["Reject", ""]
    assert enriched.t.tolist() == ["", "Two."]
    FRAME.to_parquet("in.parquet")
    pipeline.run("in.parquet", "out")
    assert pd.read_parquet("out").t.tolist() == ["Two."]


@pytest.mark.parametrize("to", ["out", "out.jsonl"])
def test_rejected_rows_are_counted_for_the_whole_output_and_not_done_again(to):
    pipeline = rb.Pipeline([Reject(restrict_to={"old": "x"})])
    FRAME.to_csv(write("in/a.csv", ""), index=False)
    assert pipeline.run("in", to).rejected == 1
    FRAME[:1].to_csv("in/b.csv", index=False)
    report = pipeline.run("in", to)
    assert (report.documents, report.rejected_by_step, report.new) == (1, {"Reject": 2}, 1)
    assert "2 rejected (Reject: 2)" in repr(report)
    again = pipeline.run("in", to)
    assert (again.already_done, again.rejected) == (True, 2)
    FRAME[1:].to_csv("in/b.csv", index=False)
    report = pipeline.run("in", to)
    assert (report.documents, report.rejected) == (2, 1)


class Shout(rb.Handler):
    def _apply(self, batch, rows):
        texts = columns.in_python(batch.texts(rows).items)
        batch.edit_content(rows, [text and text.replace("dues", "DUES") for text in texts])


class DeleteAll(rb.Handler):
    def _apply(self, batch, rows):
        for name in batch.fields.names():
            batch.fields.delete(name, rows)


@pytest.mark.parametrize("steps", [[Shout(), rb.Parse()], [rb.Parse(), Shout(), rb.Parse()]])
def test_changed_content_is_parsed_once(steps):
    page, text = b"<p>dues &lt;b&gt;rise&lt;/b&gt;", "DUES <b>rise</b>"
    assert rb.Pipeline(steps)(rb.Document(page)).content == text
    assert pd.DataFrame({"content": [page] * 2}).rb.enrich(steps).text.tolist() == [text] * 2


def test_a_table_keeps_its_content_reference_and_errors():
    frame = FRAME.assign(n=[1, 2], **{"rubricate.error": [None, "cause"]})
    assert list(frame.rb.enrich(DeleteAll())) == ["reference", "content", "rubricate.error"]
    spared = frame.rb.enrich(DeleteAll(restrict_to={"old": "x"}))
    assert (spared.n.dropna().tolist(), spared.reference.tolist()) == ([2], ["a", "b"])


def test_a_rejected_document_stays_as_it_is():
    document = Reject(label="spam")(rb.Document("Dues."))
    assert document.rejected
    assert rb.TitleGenerator()(document).metadata == {"rubricate.rejected": ["spam"]}


class KeysAndValues(rb.Handler):
    def _apply(self, batch, rows):
        texts = columns.in_python(batch.texts(rows).items)
        pairs = [[pair.split("=") for pair in (text or "").split()] for text in texts]
        values = Values.of([[value for _, value in own] for own in pairs])
        batch.fields.set_loose([key for own in pairs for key, _ in own], values, on_set=None)


def test_names_from_the_data_change_no_column():
    steps = rb.Pipeline(
        [KeysAndValues(), rb.Copy("a", "first"), rb.Delete("secret"), rb.Constant("site", "x")]
    )
    texts = ["a=1 a=2 secret=s b=3", "", "site=y reference=r"]
    frame = pd.DataFrame({"reference": "name", "content": texts})
    enriched = frame.rb.enrich(steps)
    assert enriched.dtypes.equals(frame[:0].rb.enrich(steps).dtypes)
    assert (enriched.site.tolist(), enriched.reference.tolist()) == (["x"] * 3, ["name"] * 3)
    assert [json.loads(text) for text in enriched["rubricate.other_fields"].fillna("{}")] == [
        {"a": ["1", "2"], "b": ["3"], "first": ["1"]},
        {},
        {"reference": ["r"], "site": ["y"]},
    ]
    documents = [rb.Document(text) for text in texts]
    assert steps(documents[0]).metadata == {
        "a": ["1", "2"],
        "b": ["3"],
        "first": ["1", "2"],
        "site": ["x"],
    }
    assert list(steps.pipe(documents * 2)) == [steps(document) for document in documents * 2]
