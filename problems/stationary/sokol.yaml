summary:
  en: Find where a Metropolis walk spends its time when states have unequal numbers of neighbours.
  ru: Найдите, где проводит время блуждание Метрополиса, если у состояний разное число соседей.
parity: [accepted/reference.py, accepted/reference.go]
generator: generate.py
cases:
  secret/01-one-state: [dust, 1, 1, -5, 5]
  secret/02-two-states: [path, 2, "2500.5", -5000, 5000]
  secret/03-no-edges: [dust, 8, 3, -5, 5]
  secret/04-lone-start: [tree, 10, 2, 0, 9, --chords, 5, --lone, 3, --start-lone]
  secret/05-flat-star: [star, 12, 1, 7, 7]
  secret/06-small-graph: [tree, 12, "3.7", -6, 6, --chords, 14]
  secret/07-hypercube: [cube, 256, "4.25", 0, 30]
  secret/08-grid: [grid, 400, "0.8", -10, 10]
  secret/09-island: [tree, 40, 5, 0, 12, --chords, 30, --island, 25, 2, --lone, 5]
  secret/10-deep-island: [tree, 40, "1.5", 0, 8, --chords, 30, --island, 10, -1000000000]
  secret/11-low-energies: [tree, 60, "20000.5", -1000000000, -999900000, --chords, 60]
  secret/12-high-energies: [tree, 60, "31250.25", 999900000, 1000000000, --chords, 60]
  secret/13-frozen: [tree, 100, "0.000001", -1000000000, 1000000000, --chords, 150]
  secret/14-frozen-ties: [tree, 100, "0.001", 0, 4, --chords, 150]
  secret/15-hot: [tree, 200, 1000000000000, -1000000000, 1000000000, --chords, 300]
  secret/16-two-wells: [path, 9, 1000, 40000, 45000, --wells, 2000]
  secret/17-lollipop: [lollipop, 400, 6, 0, 10]
  secret/18-big-star: [star, 2000, "12.5", -40, 40]
  secret/19-corridor: [path, 5000, 2, 0, 9]
  secret/20-largest: [path, 50000, "1.3", 0, 9, --chords, 50001, --reach, 8]
# These must be passed, but a salt only renumbers their answers.
unscored:
  - secret/01-one-state
  - secret/03-no-edges
  - secret/04-lone-start
  - secret/05-flat-star
  - secret/13-frozen
stress:
  - [path, 3, 1, 0, 3]
  - [path, 3, 1, 20, 30, --wells, 4]
  - [path, 3, 1, -1003, -1000]
  - [path, 2, 1, 0, 3, --island, 2, -1000]
  - [path, 2, 2, 0, 3, --island, 2, 0]
  - [path, 2, 1, 0, 3, --lone, 1, --start-lone]
  - [tree, 4, "0.5", -1000, 1000]
  - [tree, 7, "2.5", -5, 5, --chords, 4, --island, 3, 0, --lone, 1]
  - [tree, 200, 4, -20, 20, --chords, 200]
  - [path, 3000, 2, 0, 9]
time_advice:
  en: visit each state and edge only a few times. Keep lists of neighbours and a set of the states seen, and find the shares from detailed balance, not by stepping the walk or solving n equations.
  ru: посещайте каждое состояние и ребро лишь несколько раз. Храните списки соседей и множество посещённых, а доли находите из детального баланса, а не шагами блуждания или решением n уравнений.
hints:
  wrong_answer/no_degree.py:
    en: the plain rule gets Boltzmann's shares. A state with more neighbours is proposed more often, so its share grows with its degree.
    ru: для простого правила взяты доли Больцмана. Состояние с большим числом соседей предлагают чаще, и его доля растёт со степенью.
  wrong_answer/whole_graph.py: &unreachable
    en: states that cannot be reached from s get a share. The walk never leaves the component that it starts in.
    ru: долю получают и состояния, недостижимые из s. Блуждание не покидает компоненту, в которой началось.
  wrong_answer/ignores_start.py: *unreachable
  wrong_answer/simulation.py:
    en: counting the steps of a real walk cannot give nine digits. Find the shares from detailed balance.
    ru: подсчёт шагов настоящего блуждания не даст девяти знаков. Найдите доли из детального баланса.
  wrong_answer/iteration.go:
    en: the distribution has not settled when you stop stepping it. A barrier can hold it for 10¹⁷ steps, so use detailed balance.
    ru: распределение не успевает установиться. Барьер может держать его 10¹⁷ шагов, поэтому воспользуйтесь детальным балансом.
  run_time_error/overflow.py:
    en: e^(−E/T) overflows or vanishes. Subtract the lowest reachable energy first; the shares stay the same.
    ru: e^(−E/T) переполняется или обращается в ноль. Сначала вычтите наименьшую достижимую энергию, доли от этого не изменятся.
  run_time_error/global_minimum.py:
    en: the lowest energy of the whole graph may be out of reach, and then every weight is 0. Take the lowest in the component of s.
    ru: наименьшая энергия всего графа может быть недостижима, и тогда все веса равны 0. Берите наименьшую в компоненте s.
  run_time_error/recursion.py:
    en: the search recurses once for each state of a long corridor. Keep your own stack or queue.
    ru: обход уходит в рекурсию на каждом состоянии длинного коридора. Заведите свой стек или очередь.
