"""Talking to a host. Every link carries the same lines: see docs/programming/protocol.md."""
