"""The games on the two wall screens, with no display: presses in, faces and pictures out."""
