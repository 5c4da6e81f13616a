"""Checks of the content tables that go beyond their types. Each error names a file and entry."""

from game.content.catalogue import Content
from game.content.checks import consistency, economy, ids, limits


def problems(content: Content) -> list[str]:
    """Return the error messages. The economy check runs last, as it needs the others to pass."""
    errors = [*ids.errors(content), *consistency.errors(content), *limits.errors(content)]
    return errors or list(economy.errors(content))
