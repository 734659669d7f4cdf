problem_format_version: 2025-09
type: scoring
name:
  en: Keyboard Layout
  ru: Раскладка клавиатуры
uuid: 8cbb8042-4529-4021-b0ea-51399ca982e0
license: cc by-sa
rights_owner: The Sokol contributors
keywords: [local search, quadratic assignment]
allow_file_writing: true
limits:
  time_limit: 6
  memory: 512
