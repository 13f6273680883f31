"""Alpha Strike cards: what they say, the blocks drawn on them, and the pages that they are cut from."""
