"""The pages of a scenario's kit that belong to neither side: its briefing, maps and reference."""
