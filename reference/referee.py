"""The judge's side of racingline and racingteam, for a machine with no C compiler.

Each package's `python_validator/` adds its own rule for a line. Together they do what its
`output_validator/` does, more slowly, and without the reference's progress for the picture.
"""

import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

import numpy as np

from reference.race import parse_race
from reference.race_trace import Lap, SentWords
from reference.racing import CENTRE, parse_word
from sokol_i18n import LANGUAGES, N_, _, in_language

ACCEPTED, REJECTED = 42, 43


class BrokenRule(Exception):
    """Sentences marked with `N_`, which are put into every language, and their fields."""

    def __init__(self, *sentences: str, **fields: object) -> None:
        self.sentences, self.fields = sentences, fields

    def __str__(self) -> str:
        return ". ".join(_(sentence).format(**self.fields) for sentence in self.sentences)


def check_letters(line: bytes, number: int, blanks: bool) -> None:
    """With `blanks`, the line may hold several words."""
    if not (found := re.search(rb"[^a-u\s]" if blanks else rb"[^a-u]", line)):
        return
    byte = found[0]
    sentences = [
        N_("line {line} has '{byte:c}' at position {at}; a word has only letters from a to u")
        if b" " <= byte <= b"~"
        else N_(
            "line {line} has byte 0x{byte:02x} at position {at}; "
            "a word has only letters from a to u"
        )
    ]
    if byte.isdigit():
        sentences.append(
            N_(
                "Print no numbers: the judge remembers your best time, "
                "and debugging can go to standard error"
            )
        )
    if byte in b"vwxyz^_`":
        sentences.append(N_("If a move took a gate off the road, clamp it to a or u"))
    if byte in b"[]()',":
        sentences.append(N_("Print the bare letters, with no brackets, quotes or commas"))
    raise BrokenRule(*sentences, line=number, byte=byte[0], at=found.end())


class Referee:
    def __init__(self, input_file: str, answer_file: str, feedback: str) -> None:
        """`terms` is the input's first line. The run's own seed is mixed into its last number."""
        self.terms, self._racing = parse_race(Path(input_file).read_text(encoding="utf-8"))
        self.terms[-1] ^= int(os.environ.get("SOKOL_SEED", "0")) % 2**31
        self.gates, self._feedback = self._racing.genes, Path(feedback)
        middle = [CENTRE] * self.gates
        answer = parse_word(Path(answer_file).read_text(encoding="utf-8").strip())
        self._baseline, best_known = self._times([middle, answer or middle])
        self._best_known = min(self._baseline, best_known)
        self._records: list[tuple[float, bytes]] = []  # the best time and word after each line
        self._laps: list[Lap] = []

    def play(
        self,
        words_of: Callable[[bytes, int], list[bytes]],
        longest_line: int,
        share: Callable[[float, float, float], float],
    ) -> int:
        """Gives the validator's exit status. `words_of(line, number)` may raise BrokenRule.

        It gets the line without the blanks around it, unless that is `longest_line` long or more.
        """
        # The program may send all its lines before it reads a reply, so a thread does the sending.
        replies: SimpleQueue[str] = SimpleQueue()
        sender = Thread(target=_send, args=[replies], daemon=True)
        sender.start()
        replies.put(" ".join(map(str, [self.gates, *self.terms])))
        try:
            while line := sys.stdin.buffer.readline(longest_line):
                cut = len(line) == longest_line and not line.endswith(b"\n")
                words = words_of(line if cut else line.strip(), len(self._records) + 1)
                replies.put(" ".join(f"{time:.9f}" for time in self._drive(words)))
            replies.put("")
            sender.join()
            if not self._records:
                raise BrokenRule(N_("no line was sent; send at least one word"))
        except BrokenRule as complaint:
            self._reject(complaint)
            return REJECTED
        finally:
            self._report_progress()
        costs = self._records[-1][0], self._baseline, self._best_known
        self._report("score_multiplier.txt", f"{share(*costs):.9f}")
        self._report("objective.txt", "{} {} {}".format(*costs))
        self._report("judgemessage.txt", "cost {}, baseline {}, best known {}".format(*costs))
        in_russian = "стоимость {}, базовое {}, лучшее известное {}"  # as the C validator says it
        self._report("judgemessage.ru.txt", in_russian.format(*costs))
        return ACCEPTED

    def _times(self, lines: list[list[int]]) -> list[float]:
        """As the program is told them. Scores are made of these, so that equal times tie."""
        return [round(time, 9) for time in self._racing.energies(np.array(lines)).tolist()]

    def _drive(self, words: list[bytes]) -> list[float]:
        times = self._times([parse_word(word.decode()) for word in words])
        laps = [*self._records[-1:], *zip(times, words, strict=True)]
        self._records.append(min(laps, key=lambda lap: lap[0]))
        self._laps += [(len(self._records), *lap) for lap in zip(words, times, strict=True)]
        return times

    def _reject(self, complaint: BrokenRule) -> None:
        for code in LANGUAGES:
            names = ["teammessage", "judgemessage"] if code == "en" else [f"teammessage.{code}"]
            with in_language(code):
                for name in names:
                    self._report(f"{name}.txt", str(complaint))

    def _report_progress(self) -> None:
        times = [record[0] for record in self._records]
        rows = [
            f"{number} {time:.9f}"
            for number, time in enumerate(times, 1)
            if number in (1, len(times)) or time < times[number - 2]
        ]
        self._report("progress.txt", *rows)
        if self._records:
            self._report("solution.txt", self._records[-1][1].decode())
            print(*SentWords(self._laps, self.terms[0]).trace(), sep="\n", file=sys.stderr)

    def _report(self, name: str, *lines: str) -> None:
        (self._feedback / name).write_bytes("".join(f"{line}\n" for line in lines).encode())


def _send(replies: "SimpleQueue[str]") -> None:
    """An empty reply ends it, and so does a program that has left."""
    with suppress(OSError):
        while reply := replies.get():
            os.write(sys.stdout.fileno(), f"{reply}\n".encode())
