"""Scores a layout by its cost, between the starting layout's and the best known."""

from sokol_score import Invalid, Remark, quoted, score


class Keyboard:
    def __init__(self, text: str) -> None:
        tokens = iter(text.split())
        k = int(next(tokens))
        self.keys = [[int(next(tokens)) for _ in range(4)] for _ in range(k)]
        self.letters = {next(tokens): letter for letter in range(k)}
        self.counts = [int(next(tokens)) for _ in range(k)]
        self.pairs = [[int(next(tokens)) for _ in range(k)] for _ in range(k)]

    def penalty(self, p: int, q: int) -> int:
        (row, hand, finger, _), (row2, hand2, finger2, _) = self.keys[p], self.keys[q]
        if p == q or hand != hand2:
            return 0
        if finger != finger2:
            return 3
        return 30 if abs(row - row2) >= 2 else 20

    def cost(self, layout: list[int]) -> int:
        """The cost with letter layout[p] on key p."""
        return sum(
            self.counts[a] * self.keys[p][3]
            + sum(self.pairs[a][b] * self.penalty(p, q) for q, b in enumerate(layout))
            for p, a in enumerate(layout)
        )

    def start(self) -> list[int]:
        return list(range(len(self.keys)))

    def read_layout(self, text: str) -> list[int]:
        k = len(self.keys)
        tokens = text.split(None, k)
        for key, token in enumerate(tokens[:k], 1):
            if token not in self.letters:
                raise Invalid(
                    f"key {key} has {quoted(token)}, which is not one of the input's letters; "
                    "print them as they were given, with whitespace between",
                    ru=f"на клавише {key} стоит {quoted(token)}, а такой буквы во входных данных "
                    "нет; выводите буквы как они даны, через пробел",
                )
            if (first := tokens.index(token) + 1) < key:
                raise Invalid(
                    f"the letter {quoted(token)} is on both keys {first} and {key}",
                    ru=f"буква {quoted(token)} стоит сразу на двух клавишах: {first} и {key}",
                )
        if len(tokens) < k:
            raise Invalid(
                f"too few letters: expected {k}, got {len(tokens)}",
                ru=f"слишком мало букв: нужно {k}, а выведено {len(tokens)}",
            )
        if len(tokens) > k:
            raise Invalid(
                f"too many tokens: the output goes on after the {k} letters",
                ru=f"лишний вывод: букв должно быть ровно {k}",
            )
        return [self.letters[token] for token in tokens]

    def remark(self, layout: list[int]) -> Remark | None:
        if self.cost(layout) <= self.cost(self.start()):
            return None
        return Remark(
            "this layout costs more than the starting one. "
            "The first letter printed goes on key 1, the second on key 2, and so on",
            ru="эта раскладка дороже начальной. "
            "Первая выведенная буква ставится на клавишу 1, вторая — на клавишу 2 и так далее",
        )


score(Keyboard, Keyboard.read_layout, Keyboard.cost, Keyboard.start, Keyboard.remark)
