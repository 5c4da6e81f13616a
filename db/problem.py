"""A fault that the operator can put right."""


class Problem(Exception):
    """Shown as its cause and its remedy, with no traceback."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(f"{cause}\n{remedy}")
