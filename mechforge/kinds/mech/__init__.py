"""'Mechs. Their readers, checks and conversions are in `formats`, `construction` and `convert`."""
