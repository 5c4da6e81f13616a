"""Storage: the SQLite file, its migrations and backups, and every SQL statement.

A function returning a `Statement` only builds it. The caller commits it with `Database.write`.
Moments (`at`, `..._at`, `now`) are milliseconds on the bot's clock unless a comment says otherwise.
"""
