"""The stored samples of both screens' games."""

from pathlib import Path

SAMPLES = {"bowling": "bowling.json", "go_fish": "go-fish.json"}


def sample(name):
    return (Path(__file__).parent / "screens-format-1" / SAMPLES[name]).read_text(encoding="utf-8")


def put(folder, name, data):
    (folder / "screens").mkdir(exist_ok=True)
    (path := folder / "screens" / SAMPLES[name]).write_bytes(data)
    return path
