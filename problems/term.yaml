# The term that a new course on the server starts with: its assignments in order, each open for
# so many weeks. It follows the articles, annealing first and then the genetic algorithm.
# The first has exact problems, whose private cases are ready within a minute.
libraries: [numpy, numba]
assignments:
  - title: {en: How annealing works, ru: Как работает отжиг}
    problems: [stationary, fastdelta]
    weeks: 2
  - title: {en: Labels on a map, ru: Отжиг на карте}
    problems: [labeling, twocorners]
    weeks: 2
  - title: {en: Annealing a keyboard, ru: Отжиг на клавиатуре}
    problems: [keyboard]
    weeks: 2
  - title: {en: Annealing a tour, ru: Отжиг маршрута}
    problems: [tour]
    weeks: 2
  - title: {en: Fitness and schemata, ru: Приспособленность и схемы}
    problems: [laptime, schemacount]
    weeks: 2
  - title: {en: A genetic algorithm, ru: Генетический алгоритм}
    problems: [racingline]
    weeks: 2
  - title: {en: A whole generation at once, ru: Всё поколение разом}
    problems: [racingteam]
    weeks: 2
