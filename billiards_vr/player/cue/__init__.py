"""The cue: on the mouse, in two hands, and the guide and the call that go with it."""
