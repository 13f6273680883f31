"""Bots for Planetary Assault."""
