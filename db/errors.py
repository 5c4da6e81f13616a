"""The error for a fault that the host, the person who runs the bot, can put right."""


class Problem(Exception):
    """An error that is printed as its cause and its remedy, with no traceback."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(f"{cause}\n{remedy}")
