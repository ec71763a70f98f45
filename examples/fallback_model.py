"""Have a small language model title only the texts that rubricate is unsure of.

It needs `pip install transformers torch`, and downloads 720 MB the first time.

    python examples/fallback_model.py tickets/
"""

import sys
from functools import cache

import rubricate as rb
from transformers import pipeline

MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"
OPENING_CHARACTERS = 700
REQUEST = "{}\n\nWrite one short, specific title for the text above. Give only the title."


@cache
def writer():
    return pipeline("text-generation", MODEL, dtype="float32")


def titles_by_model(texts: list[str]) -> list[str | None]:
    chats = [
        [{"role": "user", "content": REQUEST.format(text[:OPENING_CHARACTERS])}] for text in texts
    ]
    answers = writer()(chats, max_new_tokens=24, do_sample=False, return_full_text=False)
    lines = (answer[0]["generated_text"].strip().partition("\n")[0] for answer in answers)
    return [line.removeprefix("Title:").strip(' "*') or None for line in lines]


if __name__ == "__main__":
    step = rb.TitleGenerator(
        to_field="title", source_to_field="source", min_confidence=0.4, fallback=titles_by_model
    )
    print(rb.read_documents(sys.argv[1]).rb.enrich(step)[["reference", "title", "source"]])
