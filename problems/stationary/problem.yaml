problem_format_version: 2025-09
type: pass-fail
name:
  en: Stationary Walk
  ru: Стационарное блуждание
uuid: 47e0b812-ca5a-4e9c-994b-2c19598c1462
license: cc by-sa
rights_owner: The Sokol contributors
keywords: [annealing, Markov chains, detailed balance]
allow_file_writing: true
limits:
  time_limit: 4
  memory: 512
