summary:
  en: Find a fast line round a hidden circuit with a fixed number of trial laps.
  ru: Найдите быструю траекторию на скрытой трассе за отведённое число пробных кругов.
parity: [accepted/reference.py, accepted/reference.go]
generator: generate.py
search: search.go
cases:
  sample/1: [22, racer, 200]
  secret/01-sokol: [sokol, racer, 8000]
  secret/02-sokol-shifted: [sokol, racer, 3000, --shift]
  secret/03-sokol-mirrored: [sokol, formula, 3000, --mirror, --shift]
  secret/04-sokol-reversed: [sokol, truck, 3000, --reverse, --shift]
  secret/05-short-circuit: [75, racer, 3000, --shift]
  secret/06-truck-race: [120, truck, 5000, --mirror]
  secret/07-club-circuit: [91, racer, 2000, --shift]
  secret/08-tight-budget: [150, racer, 1500, --reverse]
  secret/09-grand-prix: [290, formula, 8000, --mirror]
  secret/10-largest: [600, racer, 8000, --shift]
  secret/11-national: [220, racer, 8000]
  secret/12-sprint: [160, formula, 6000, --reverse, --shift]
open: [secret/01-sokol, secret/02-sokol-shifted, secret/03-sokol-mirrored, secret/04-sokol-reversed]
score:
  rule: log
  knee: 0.005
  levels:
    - name: {en: one plain descent, ru: один простой спуск}
      score: 29
      submission: accepted/descent.go
    - name: {en: the article's annealing, ru: отжиг из статьи}
      score: 38
      submission: accepted/annealing.go
    - name: {en: the reference solution, ru: эталонное решение}
      score: 92
      submission: accepted/reference.go
stress:
  - [10, kart, 100]
  - [17, racer, 200, --mirror]
  - [60, racer, 1000]
time_advice:
  en: do little work between words, and exit once the budget is spent. A loop that looks for a better or an untried word may never end.
  ru: делайте мало работы между словами и завершайтесь, когда бюджет исчерпан. Цикл, который ищет лучшее или ещё не опробованное слово, может не закончиться.
hints:
  wrong_answer/always_74.py:
    en: every word has 74 letters, as on Sokol. Other circuits have other numbers of gates, so use G.
    ru: в каждом слове 74 буквы, как на «Соколе». На других трассах ворот другое число, берите G.
