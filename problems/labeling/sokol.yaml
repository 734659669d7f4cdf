summary:
  en: Put names on a crowded map so that few are hidden and none collide.
  ru: Расставьте названия на тесной карте так, чтобы они не мешали друг другу и скрытых было меньше.
parity: [accepted/reference.py, accepted/reference.go]
generator: generate.py
search: search.go
cases:
  secret/01-almaty: [almaty]
  secret/02-villages: [scatter, 500, 0.15]
  secret/03-small-towns: [towns, 500, 0.08]
  secret/04-touching: [lattice, 500, 0.28, equal]
  secret/05-shared-points: [stacks, 600, 0.5]
  secret/06-mixed-sizes: [scatter, 600, 0.2, mixed]
  secret/07-roads: [roads, 600, 0.06]
  secret/08-long-strip: [strip, 800, 0.15]
  secret/09-region: [towns, 2000, 0.2]
  secret/10-crowded: [lattice, 500, 0.7, equal]
  secret/11-steppe: [scatter, 700, 0.15]
open: [secret/01-almaty]
score:
  rule: log
  knee: 0.1
  levels:
    - name: {en: one plain descent, ru: один простой спуск}
      score: 4
      submission: accepted/descent.go
    - name: {en: the article's annealing, ru: отжиг из статьи}
      score: 32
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
