problem_format_version: 2025-09
type: [scoring, interactive]
name:
  en: Racing Line
  ru: Гоночная траектория
uuid: 865cd8e7-d215-4510-ae76-85abc5787c4d
license: cc by-sa
rights_owner: The Sokol contributors
keywords: [black-box search, genetic algorithm, simulated annealing]
allow_file_writing: true
limits:
  time_limit: 5
  memory: 512
