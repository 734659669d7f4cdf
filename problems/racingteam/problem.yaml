problem_format_version: 2025-09
type: [scoring, interactive]
name:
  en: Racing Team
  ru: Гоночная команда
uuid: b771e699-a561-4f72-a0e2-032e9416c78f
license: cc by-sa
rights_owner: The Sokol contributors
keywords: [black-box search, genetic algorithm, crossover]
allow_file_writing: true
limits:
  time_limit: 5
  memory: 512
