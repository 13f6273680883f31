"""Aerospace and conventional fighters. docs/other-units.md says what is read, checked and converted."""
