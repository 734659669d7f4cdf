summary:
  en: Report the change of energy for each of 200,000 label moves, without a recount.
  ru: Найдите изменение энергии для каждого из 200 000 ходов с подписями, не пересчитывая всю карту.
parity: [accepted/reference.py, accepted/reference.go]
generator: generate.py
cases:
  secret/01-almaty: [almaty, 2000]
  secret/02-almaty-from-hidden: [almaty, 600, --start, 4]
  secret/03-one-place: [postcard, 20, 1]
  secret/04-no-moves: [postcard, 0, 8]
  secret/05-postcard: [postcard, 200, 12]
  secret/06-touching: [lattice, 600, 120, --sizes, equal, --cover, "0.8"]
  secret/07-mostly-hidden: [towns, 600, 150, --hiding, "0.7", --cover, 1]
  secret/08-never-hidden: [scatter, 500, 150, --hiding, 0]
  secret/09-shared-points: [stacks, 600, 150]
  secret/10-narrow-map: [strip, 600, 150]
  secret/11-tiny-labels: [scatter, 800, 200, --sizes, tiny, --cover, 1]
  secret/12-mixed-sizes: [scatter, 800, 400, --sizes, mixed, --cover, "0.7"]
  secret/13-few-movers: [roads, 1000, 100, --movers, 3, --start, 0]
  secret/14-widest-map: [scatter, 600, 300, --sizes, tiny, --corners]
  secret/15-crowded-towns: [towns, 1000, 500, --cover, "1.5"]
  secret/16-most-pairs: [postcard, 500, 8, --piles, 37]
  # The piles make a recount slow in any language. The moves keep to the sparse rest, so that a plain
  # search of the neighbouring cells on every move is fast enough in Python.
  secret/17-largest:
    [scatter, 200000, 18080, --sizes, mixed, --cover, "0.015", --piles, 30, --movers, 18080, --hiding, "0.5"]
open: [secret/01-almaty, secret/02-almaty-from-hidden]
stress:
  - [postcard, 2, 1]
  - [postcard, 1, 2]
  - [postcard, 4, 2]
  - [postcard, 4, 4]
  - [postcard, 10, 7]
  - [lattice, 8, 9, --sizes, equal]
  - [scatter, 8, 9, --sizes, mixed, --cover, 1]
  - [scatter, 8, 9, --sizes, tiny, --corners]
  - [towns, 500, 200]
time_advice:
  en: find a place's neighbours through a grid of cells, for the starting energy too. Read and write through a buffer.
  ru: ищите соседей точки по сетке из ячеек, в том числе для начальной энергии. Читайте и пишите через буфер.
hints:
  wrong_answer/touching.py:
    en: labels that only touch are charged as an overlap. Their interiors must meet, so compare strictly.
    ru: штраф начисляется и за касание подписей. Пересекаться должны внутренности, поэтому неравенства строгие.
  wrong_answer/pairs_twice.py:
    en: the starting energy counts each overlap twice, once from each label. A pair costs 40 in all.
    ru: в начальной энергии каждое наложение учтено дважды, по разу от каждой подписи. Пара стоит всего 40.
  wrong_answer/hidden_neighbours.py:
    en: a place is skipped once its label is hidden. Its point stays on the map, and covering it still costs 40.
    ru: пункт со скрытой подписью пропускается. Его точка остаётся на карте, и закрыть её по-прежнему стоит 40.
  wrong_answer/hidden_points.go:
    en: a covered point is charged only while its own label is shown. It costs 40 either way.
    ru: закрытая точка штрафуется, только пока видна её подпись. Она стоит 40 в любом случае.
