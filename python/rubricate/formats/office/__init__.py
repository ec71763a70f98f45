"""Office files and e-books.

anydoc reads their text, and office-oxide that of Excel files. What they leave out, such as styles,
sizes of type, page headers and metadata, each format's module reads from the file itself.
"""
