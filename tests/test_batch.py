"""What a batch offers to handlers beyond setting fields."""

import pandas as pd
import rubricate as rb


class Rename(rb.Handler):
    def _apply(self, batch, rows):
        batch.fields.rename("old", "new", rows, on_set=None)


class Reject(rb.Handler):
    def _apply(self, batch, rows):
        batch.outcomes.reject(rows, self._title())


FRAME = pd.DataFrame({"reference": ["a", "b"], "content": ["One.", "Two."], "old": ["x", "y"]})


def test_a_renamed_field_goes_from_a_document_a_frame_and_a_run():
    assert Rename()(rb.Document(metadata={"old": "x"})).metadata == {"new": ["x"]}
    FRAME.to_parquet("in.parquet")
    Rename().run("in.parquet", "out")
    for result in (FRAME.rb.enrich(Rename()), pd.read_parquet("out")):
        assert ("old" in result, result.new.tolist()) == (False, ["x", "y"])


def test_a_column_stays_for_the_rows_that_a_condition_spares():
    renamed = FRAME.rb.enrich(Rename(restrict_to={"old": "x"})).fillna("")
    assert (renamed.old.tolist(), renamed.new.tolist()) == (["", "y"], ["x", ""])


def test_a_rejected_row_skips_later_steps_and_leaves_a_run():
    pipeline = rb.Pipeline([Reject(restrict_to={"old": "x"}), rb.TitleGenerator(to_field="t")])
    enriched = FRAME.rb.enrich(pipeline).fillna("")
    assert enriched["rubricate.rejected"].tolist() == ["Reject", ""]
    assert enriched.t.tolist() == ["", "Two."]
    FRAME.to_parquet("in.parquet")
    pipeline.run("in.parquet", "out")
    assert pd.read_parquet("out").t.tolist() == ["Two."]
