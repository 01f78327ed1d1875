"""`make bench`: the real bot process under load, through the stand-in for Discord."""
