"""Bytes that a person saved, as text."""

# What editors and Excel write on Russian and Western machines.
ENCODINGS = ["utf_8", "utf_16", "cp1251", "cp1252"]
# The library skips line ends, and would take "Login\nЦой" for one word in two alphabets.
_ON_ONE_LINE = bytes.maketrans(b"\r\n\t", b"   ")
_EXAMINED = 32 << 10  # letters


def as_text(data: bytes) -> str:
    """Without a BOM. Bytes that are no text come out as replacement characters."""
    from charset_normalizer import from_bytes

    line = data.translate(_ON_ONE_LINE)
    readings = from_bytes(line, steps=1, chunk_size=_EXAMINED, cp_isolation=ENCODINGS, threshold=10)
    ranked = sorted(("utf" not in each.encoding, each.chaos, each.encoding) for each in readings)
    return data.decode(ranked[0][-1] if ranked else "utf_8", "replace").removeprefix("\ufeff")
