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
  wrong_answer/word_a_line.py:
    en: each word is on a line of its own, as in racingline, so each spends a round. Print a round's words on one line, with spaces between them.
    ru: каждое слово выведено в отдельной строке, как в racingline, и тратит целый заезд. Выводите все слова заезда в одной строке, через пробел.
  wrong_answer/always_38.py:
    en: every round has 38 words, as in the article. Some teams are smaller, so use cars.
    ru: в каждом заезде 38 слов, как в статье. Бывают команды и поменьше, берите cars.
  wrong_answer/extra_round.py:
    en: the first generation is not counted. It spends a round too, so only rounds − 1 more may follow.
    ru: первое поколение не посчитано. Оно тоже тратит заезд, так что после него остаётся rounds − 1.
  wrong_answer/prints_list.py:
    en: the words are printed as a Python list, with brackets and quotes. Write print(*words, flush=True).
    ru: слова выведены как список Python, со скобками и кавычками. Пишите print(*words, flush=True).
