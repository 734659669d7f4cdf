problem_format_version: 2025-09
type: pass-fail
name:
  en: Fast Delta
  ru: Быстрый пересчёт
uuid: 7dc95534-801a-4ee9-ac59-25164a2a931c
license: cc by-sa
rights_owner: The Sokol contributors
keywords: [annealing, map labelling, incremental evaluation]
allow_file_writing: true
limits:
  time_limit: 6
  memory: 512
