"""Readers of the force lists that players bring from other programs, or paste as text."""
