problem_format_version: 2025-09
type: scoring
name:
  en: Travelling Salesman
  ru: Коммивояжёр
uuid: 60b5550a-bcd1-474a-92b6-8e606cd3b2f8
license: cc by-sa
rights_owner: The Sokol contributors
keywords: [local search, simulated annealing, travelling salesman]
allow_file_writing: true
limits:
  time_limit: 6
  memory: 512
