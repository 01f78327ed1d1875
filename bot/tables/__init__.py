"""Running matches: seats, Marty's replies and clocks. Nothing here knows Discord."""
