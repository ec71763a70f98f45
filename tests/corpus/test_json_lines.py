import datetime
import json
import random

import pyarrow as pa
from rubricate.corpus.output.json_lines import json_lines


def test_columns_give_the_lines_that_rows_do():
    rng = random.Random(4)

    def text():
        return "".join(rng.choices('a"\\\n\0é語', k=rng.randrange(4)))

    makers = {
        'te"xt': (pa.string(), text),
        "view": (pa.string_view(), text),
        "count": (pa.int64(), lambda: rng.randrange(-9, 9)),
        "is": (pa.bool_(), lambda: rng.random() < 0.5),
        "share": (pa.float64(), lambda: rng.randrange(9) / 4),
        "day": (pa.date32(), lambda: datetime.date(2020, 1, rng.randrange(1, 9))),
        "list": (pa.list_(pa.string()), lambda: rng.choices([None, text()], k=rng.randrange(3))),
        "nothing": (pa.null(), lambda: None),
    }
    schema = pa.schema({name: kind for name, (kind, _) in makers.items()})
    for _ in range(50):
        rows = [
            {name: rng.choice([None, make(), make()]) for name, (_, make) in makers.items()}
            for _ in range(rng.randrange(1, 6))
        ]
        table = pa.concat_tables([pa.Table.from_pylist(rows, schema)] * 2).slice(1)
        expected = (
            json.dumps(row, ensure_ascii=False, separators=(",", ":"), default=str) + "\n"
            for row in table.to_pylist()
        )
        assert json_lines(table).to_pybytes().decode() == "".join(expected)
