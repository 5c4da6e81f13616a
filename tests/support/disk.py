"""A full disk, by way of SQLite's own limit on the size of the file."""


async def limit_pages(db, pages):
    """A limit below the file's present size stops it from growing."""
    await db.write((f"PRAGMA max_page_count = {pages}", ()))
