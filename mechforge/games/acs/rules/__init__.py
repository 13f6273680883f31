"""The Abstract Combat System: regiments fight for a world, a week to a turn."""
