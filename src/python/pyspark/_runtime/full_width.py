"""Recognises punctuation that an input method typed in place of ASCII's, as src/engine/full-width.ts does."""

import re
import unicodedata

from pyspark._runtime.phrases import phrase

# Those that Unicode does not itself normalise to ASCII.
_LOOK_ALIKES = dict(zip("“”‘’。、【】《》—", "\"\"''.,[]<>-", strict=True))


def explain(error: BaseException) -> str | None:
    if not isinstance(error, SyntaxError):
        return None
    if invalid := re.match(r"invalid .*U\+([0-9A-F]+)", error.msg):
        character = chr(int(invalid[1], 16))
    elif error.msg.startswith("unterminated string") and (quotes := re.findall("[“”‘’]", error.text or "")):
        character = quotes[-1]
    else:
        return None
    plain = _LOOK_ALIKES.get(character) or unicodedata.normalize("NFKC", character)
    is_full_width = character in _LOOK_ALIKES or (plain.isascii() and unicodedata.east_asian_width(character) == "F")
    return phrase("fullWidth", character, error.lineno, plain) if is_full_width else None
