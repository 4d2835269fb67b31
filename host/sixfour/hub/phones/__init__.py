"""Tables that keep score from phones."""
