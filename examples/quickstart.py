"""Title a folder of mixed documents: python examples/quickstart.py [FOLDER_OR_GLOB]."""

import sys
from pathlib import Path

import rubricate as rb

SAMPLES = Path(__file__).with_name("documents")

documents = rb.read_documents(sys.argv[1:] or SAMPLES)
titled = documents.rb.enrich(rb.TitleGenerator(to_field="title", source_to_field="found in"))

print(titled[["reference", "title", "found in"]].to_string(index=False))
print(f"\n{titled.title.count()} of {len(titled)} documents have a title.")
