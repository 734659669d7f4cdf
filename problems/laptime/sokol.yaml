summary:
  en: Time one flying lap of a closed line, given the car's grip, engine and brakes.
  ru: Найдите время круга с хода по замкнутой линии, зная сцепление, разгон и торможение.
parity: [accepted/reference.py, accepted/reference.go]
generator: generate.py
cases:
  secret/01-sokol: [sokol, racer]
  secret/02-sokol-smoothed: [smoothed, racer]
  secret/03-sokol-reversed: [sokol, kart, --reverse]
  secret/04-sokol-out-of-hairpin: [smoothed, racer, --start, 4]
  secret/05-sokol-into-hairpin: [smoothed, racer, --start, -2]
  secret/06-triangle: [star, random, 3, 60]
  secret/07-shortest-segments: [square, rocket, 4, 0.1, --stretch, 1, 2, --decimals, 6]
  secret/08-widest-coordinates: [square, snail, 4, 200000, --stretch, "0.5", 1]
  secret/09-circle: [ring, racer, 90, 120, --decimals, 6, --resize, "0.8", "1.2"]
  secret/10-always-top-speed: [ring, kart, 200, 900, --resize, "0.8", "1.2"]
  secret/11-straights: [box, racer, 80, 10, --start, 3]
  secret/12-slanted-straights: [slanted, racer, 120, 7.3, --decimals, 3]
  secret/13-weak-engine: [road, sluggish, 400, 15, --start, 20]
  secret/14-weak-brakes: [road, runaway, 400, 15, --start, -20]
  secret/15-long-run-up: [box, train, 2000, 5, --start, 300]
  secret/16-figure-of-eight: [eight, random, 300, 500, --decimals, 4]
  secret/17-sharp-corners: [knot, ice, 100, 300]
  secret/18-far-from-origin: [road, racer, 300, 25, --shift, 95000, --decimals, 6]
  secret/19-dense-points: [road, kart, 1500, 0.5, --decimals, 6]
  secret/20-long-segments: [star, train, 500, 100000, --decimals, 3]
  secret/21-largest: [road, racer, 100000, 3, --decimals, 1, --start, 5]
open:
  - secret/01-sokol
  - secret/02-sokol-smoothed
  - secret/03-sokol-reversed
  - secret/04-sokol-out-of-hairpin
  - secret/05-sokol-into-hairpin
stress:
  - [star, random, 3, 50, --decimals, 0]
  - [star, random, 5, 100, --decimals, 0]
  - [box, random, 6, 10]
  - [box, random, 10, 10]
  - [star, random, 10, 200, --decimals, 0]
  - [box, random, 18, 10]
  - [road, random, 18, 30, --decimals, 1]
  - [road, random, 200, 20]
time_advice:
  en: go round the ring only a few times in each direction. A pass from every point, or repeating passes until nothing changes, can take n² steps.
  ru: обходите кольцо лишь несколько раз в каждую сторону. Проход из каждой точки или повтор проходов, пока что-то меняется, может занять n² шагов.
hints:
  wrong_answer/standing_start.py:
    en: the lap starts from rest. It is a flying lap.
    ru: круг начинается с места, а нужен круг с хода.
  wrong_answer/standing_start_free_finish.py:
    en: the lap starts from rest. It is a flying lap.
    ru: круг начинается с места, а нужен круг с хода.
  wrong_answer/no_wrap.py:
    en: the passes stop at the ends of the list. The last point also limits the first, and the first the last.
    ru: проходы кончаются вместе со списком. Последняя точка тоже ограничивает первую, а первая — последнюю.
  wrong_answer/one_lap.py:
    en: one lap from the first point does not carry a corner's limit past the start. Go round twice, or begin at the slowest point.
    ru: один круг от первой точки не переносит ограничение поворота через старт. Сделайте два круга или начните с самой медленной точки.
  wrong_answer/no_braking.py:
    en: the car never brakes before a corner. Carry each limit backwards too, with a_brake.
    ru: машина не тормозит перед поворотом. Переносите ограничения и назад, с a_brake.
  wrong_answer/open_line.py:
    en: the segment from the last point back to the first is missing from the total.
    ru: в сумме нет отрезка от последней точки к первой.
  run_time_error/straight_division.py:
    en: three points in line make the radius a division by zero. On a straight, grip sets no limit.
    ru: когда три точки лежат на прямой, радиус требует деления на ноль. На прямой сцепление скорость не ограничивает.
