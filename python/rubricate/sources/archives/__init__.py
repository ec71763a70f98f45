"""Files that hold many documents: zip, tar, mbox and WARC."""
