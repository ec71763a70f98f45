"""Office files and e-books.

The core reads those that are XML in a zip archive. For the older ones, a library gives its model of
the file, and each format's module adds what that leaves out.
"""
