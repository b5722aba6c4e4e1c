"""Proofs that a reader can check, and answers in exact numbers. The mathematics is in docs/proofs.md."""
