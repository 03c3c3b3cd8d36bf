"""A match as a chain of signed entries, with no I/O. docs/protocol.md specifies it to the byte."""
