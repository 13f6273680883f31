"""What the counters of all games share: their pages, their owner's band, their signs and markers."""
