"""Bytes that a person saved, as text."""

# What editors and Excel write on Russian and Western machines.
ENCODINGS = ["utf_8", "utf_16", "cp1251", "cp1252"]


def as_text(data: bytes) -> str:
    """Without a BOM. Bytes that are no text come out as replacement characters."""
    from charset_normalizer import from_bytes

    readings = from_bytes(data, cp_isolation=ENCODINGS, threshold=10)
    best = min(readings, key=lambda reading: "utf" not in reading.encoding, default=None)
    return (str(best) if best else data.decode(errors="replace")).removeprefix("\ufeff")
