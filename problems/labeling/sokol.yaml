summary:
  en: Put names on a crowded map so that few are hidden and none collide.
  ru: Расставьте названия на тесной карте так, чтобы они не мешали друг другу и скрытых было меньше.
parity: [accepted/reference.py, accepted/reference.go]
generator: generate.py
search: search.go
cases:
  secret/01-almaty: [almaty]
  secret/02-villages: [scatter, 550, 0.12]
  secret/03-small-city: [city, 650, 190, 0.1]
  secret/04-old-town: [city, 700, 190, 0.12]
  secret/05-garden-city: [city, 750, 190, 0.1]
  secret/06-mixed-sizes: [scatter, 550, 0.12, mixed]
  secret/07-new-town: [city, 750, 190, 0.14]
  secret/08-long-strip: [strip, 700, 0.07]
  secret/09-capital: [city, 2000, 250, 0.2]
  secret/10-crowded: [city, 800, 200, 0.16]
  secret/11-suburbs: [city, 900, 190, 0.12]
open: [secret/01-almaty]
score:
  rule: log
  knee: 0.2
  levels:
    - name: {en: one plain descent, ru: один простой спуск}
      score: 8
      submission: accepted/descent.go
    - name: {en: the article's annealing, ru: отжиг из статьи}
      score: 34
      submission: accepted/annealing.py
    - name: {en: the reference solution, ru: эталонное решение}
      score: 93
      submission: accepted/reference.go
stress:
  - [scatter, 2, 0.4, tiny]
  - [lattice, 4, 0.4, tiny]
  - [scatter, 8, 0.6]
  - [stacks, 12, 0.5]
  - [towns, 19, 0.5]
  - [city, 30, 20, 0.2]
  - [towns, 100, 0.3]
time_advice:
  en: take fewer steps or make each cheaper, since a case that times out earns nothing. List once which positions meet, and price a move from that label's neighbours alone.
  ru: делайте меньше шагов или удешевите каждый, ведь тест с превышением времени баллов не даёт. Один раз выпишите, какие положения пересекаются, и оценивайте ход только по соседям этой подписи.
hints:
  wrong_answer/states_from_one.py:
    en: the states are numbered from 1. They run from 0 (top right) to 4 (hidden).
    ru: состояния пронумерованы с единицы, а нужно от 0 (справа сверху) до 4 (скрыта).
  wrong_answer/no_spaces.py:
    en: the states are printed as one word. Put a space or a line break between them.
    ru: состояния выведены одним словом. Разделите их пробелами или переводами строк.
