"""Title, extract from and save Python's own help topics."""

import tempfile
from pathlib import Path
from pydoc_data.topics import topics

import pandas as pd
import rubricate as rb

documents = pd.DataFrame({"reference": list(topics), "content": list(topics.values())})
with tempfile.TemporaryDirectory() as folder:
    pipeline = rb.Pipeline(
        [
            rb.TitleGenerator(to_field="title", strategy="phrase", detect_heading=True),
            rb.TextBetween("“", "”", to_field="quoted"),
            rb.SaveDocument(Path(folder, "raw"), path_to_field="path"),
        ]
    )
    documents.rb.enrich(pipeline).to_parquet(Path(folder, "enriched.parquet"))
    enriched = pd.read_parquet(Path(folder, "enriched.parquet"))
    copies = rb.read_documents(Path(folder, "raw"))

print(enriched[["reference", "title", "quoted"]].head(12).to_string(max_colwidth=45))
values = enriched.quoted.map(len).sum()
print(f"{enriched.title.count()} titles, {values} values, {len(copies)} copies")
