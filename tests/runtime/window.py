from panda3d.core import GraphicsEngine, GraphicsWindow


def the_window():
    """Of the game that runs in this process."""
    [window] = [w for w in GraphicsEngine.get_global_ptr().windows if isinstance(w, GraphicsWindow)]
    return window
