"""One person: walking, hands and the cue. It turns input frames into requests to the bar."""
