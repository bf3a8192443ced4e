import os
import threading

from billiards_vr.quiet import muted_stderr
from billiards_vr.terminal import show


def test_a_line_is_not_lost_while_another_thread_mutes_an_engine(capfd, monkeypatch):
    def chatter():
        with muted_stderr():
            is_muted.set()
            os.write(2, b"chatter\n")
            is_said.wait(0.2)

    is_muted, is_said = threading.Event(), threading.Event()
    with os.fdopen(2, "w", closefd=False) as stderr, monkeypatch.context() as streams:
        streams.setattr("sys.stderr", stderr)
        (engine := threading.Thread(target=chatter)).start()
        is_muted.wait()
        show("a line")
        is_said.set()
        engine.join()
    assert capfd.readouterr().err.split() == ["a", "line"]
