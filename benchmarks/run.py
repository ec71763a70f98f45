"""Print rubricate's figures beside its peers', each with its method."""

import argparse
import os
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "what",
        nargs="?",
        choices=["throughput", "pages", "editing", "quality", "scale", "updates"],
        default="throughput",
    )
    parser.add_argument("--data", type=Path, help="a folder with sentences/ and titles/")
    parser.add_argument("--html", type=Path, help="a folder of HTML pages")
    options = parser.parse_args()
    if options.what == "throughput":
        os.environ["POLARS_MAX_THREADS"] = "1"
        import throughput

        throughput.main(options.data, options.html)
    elif options.what == "pages":
        if options.html is None:
            parser.error("pages needs --html")
        import pages

        pages.main(options.html)
    elif options.what == "editing":
        if options.html is None:
            parser.error("editing needs --html")
        import editing

        editing.main(options.html)
    elif options.what == "scale":
        import scale

        scale.main(options.data)
    elif options.what == "updates":
        import updates

        updates.main(options.data)
    elif options.data is None:
        parser.error("quality needs --data")
    else:
        import quality

        quality.main(options.data)


if __name__ == "__main__":
    main()
