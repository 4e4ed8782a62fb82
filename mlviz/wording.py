"""Phrases that more than one lesson or part uses."""


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def live(done: int, asked: int) -> str:
    return f"{asked} live runs" if done == asked else f"{done} of {asked} live runs so far"
