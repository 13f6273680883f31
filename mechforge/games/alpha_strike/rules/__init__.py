"""Alpha Strike, by the boxed set's Quick-Start Rules. `turn.play` is the sequence of play."""
