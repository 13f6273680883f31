"""Layout templates: XML files that say where each text and block of a card or sheet goes."""
