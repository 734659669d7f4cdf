summary:
  en: Visit every town of Kazakhstan and come home by the shortest way.
  ru: Объедьте все города Казахстана и вернитесь домой самым коротким путём.
parity: [accepted/reference.py, accepted/reference.go]
generator: generate.py
search: search.go
cases:
  secret/01-kazakhstan: [kazakhstan]
  secret/02-district: [scatter, 150]
  secret/03-oases: [oases, 200]
  secret/04-rivers: [rivers, 200]
  secret/05-city-blocks: [blocks, 220, 2000]
  secret/06-coast: [coast, 200]
  secret/07-steppe: [scatter, 250]
  secret/08-many-oases: [oases, 350]
  secret/09-delta: [rivers, 400]
  secret/10-country: [scatter, 1000]
  secret/11-largest: [oases, 5000, 10000000]
open: [secret/01-kazakhstan]
score:
  rule: log
  knee: 0.05
  levels:
    - name: {en: one plain descent, ru: один простой спуск}
      score: 36
      submission: accepted/descent.go
    - name: {en: the article's annealing, ru: отжиг из статьи}
      score: 54
      submission: accepted/annealing.go
    - name: {en: the reference solution, ru: эталонное решение}
      score: 87
      submission: accepted/reference.go
stress:
  - [scatter, 3, 3]
  - [scatter, 5, 4]
  - [blocks, 8, 20]
  - [oases, 19, 100]
  - [rivers, 100]
time_advice:
  en: take fewer steps or make each cheaper, since a case that times out earns nothing. Reversing a stretch changes only the two legs at its ends, and a table of all distances has 25 million entries on the largest case.
  ru: делайте меньше шагов или удешевите каждый, ведь тест с превышением времени баллов не даёт. Разворот участка меняет лишь два перегона на его концах, а в таблице всех расстояний самого большого теста 25 миллионов чисел.
hints:
  wrong_answer/from_zero.py:
    en: the towns are numbered from 0. In the output they run from 1 to n.
    ru: города пронумерованы с нуля, а в выводе нужны номера от 1 до n.
  wrong_answer/prints_names.py:
    en: the output has the towns' names. Names may repeat, so print their numbers.
    ru: выведены названия городов. Названия могут повторяться, поэтому выводите номера.
  wrong_answer/two_point_crossover.py: &permutation
    en: a town is repeated and another is lost, but every crossover and move must keep a permutation. Crossover at one or two points does not; take a stretch from one parent, and the other towns in the order of the second. Nor does a swap made of two plain assignments.
    ru: один город повторён, а другой потерян, хотя любое скрещивание и любой ход должны сохранять перестановку. Одно- и двухточечное скрещивание её не сохраняет; берите участок одного родителя, а остальные города — в порядке второго. Не сохраняет её и обмен двумя простыми присваиваниями.
  wrong_answer/swap_loses_a_town.py: *permutation
hints_by_complaint: [wrong_answer/two_point_crossover.py]
