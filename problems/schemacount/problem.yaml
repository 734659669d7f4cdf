problem_format_version: 2025-09
type: pass-fail
name:
  en: Schema Count
  ru: Подсчёт схем
uuid: 31da63fd-871e-42be-9d0f-9d0b108ba6da
license: cc by-sa
rights_owner: The Sokol contributors
keywords: [genetic algorithm, schema theorem, bit masks]
allow_file_writing: true
limits:
  time_limit: 6
  memory: 512
