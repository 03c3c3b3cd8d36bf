"""The group, hashing, signing, and one module for each proof. Equations: docs/protocol.md."""
