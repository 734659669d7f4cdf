summary:
  en: Find a fast line round a hidden circuit with a team of cars and only a few rounds.
  ru: Найдите быструю траекторию на скрытой трассе за несколько заездов целой команды машин.
parity: [accepted/reference.py, accepted/reference.go]
generator: generate.py
search: search.go
cases:
  sample/1: [22, racer, 10, 3]
  secret/01-sokol: [sokol, racer, 210, 38]
  secret/02-short-practice: [220, racer, 85, 38]
  secret/03-grand-prix: [300, formula, 140, 38, --mirror]
  secret/04-truck-race: [360, truck, 140, 38, --reverse]
  secret/05-national: [400, racer, 170, 38, --shift]
  secret/06-small-team: [240, racer, 170, 20, --mirror]
  secret/07-endurance: [500, racer, 210, 38, --reverse, --shift]
  secret/08-club-team: [330, racer, 170, 30]
  secret/09-largest: [600, racer, 210, 38, --shift]
open: [secret/01-sokol]
score:
  rule: log
  knee: 0.005
  levels:
    - name: {en: annealing with one car, ru: отжиг на одной машине}
      score: 7
      submission: accepted/one_car.go
    - name: {en: a team without crossover, ru: команда без скрещивания}
      score: 44
      submission: accepted/no_crossover.go
    - name: {en: the reference solution, ru: эталонное решение}
      score: 81
      submission: accepted/reference.go
stress:
  - [10, kart, 10, 2]
  - [17, racer, 12, 5, --mirror]
  - [60, racer, 30, 38]
time_advice:
  en: do little work between rounds, and exit after the last one. A loop that looks for a better or an untried word may never end.
  ru: делайте мало работы между заездами и завершайтесь после последнего. Цикл, который ищет лучшее или ещё не опробованное слово, может не закончиться.
hints:
  wrong_answer/always_38.py:
    en: every round has 38 words, as in the article. Some teams are smaller, so use cars.
    ru: в каждом заезде 38 слов, как в статье. Бывают команды и поменьше, берите cars.
