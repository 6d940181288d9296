"""The languages that players read. The desk, the commands and the logs are in English.

- `choice`: which language a request or a player gets. `middleware` and `views` apply and change it.
- `sentences`: text that is stored as facts, and worded when it is shown. `fields` stores it.
- `formats`: dates and numbers in the reader's way. `casino.money` does the same for amounts.
- `catalogues`: finding and compiling the `.po` files. `scripts` hands the browser its part of them.
- `borrowed`: what libraries say, and have not translated.
- `extraction`: keeping the catalogues in step with the source, for `make messages`.
"""

__all__ = [
    "borrowed",
    "catalogues",
    "choice",
    "extraction",
    "fields",
    "formats",
    "middleware",
    "scripts",
    "sentences",
    "views",
]
