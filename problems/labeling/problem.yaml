problem_format_version: 2025-09
type: scoring
name:
  en: Map Labeling
  ru: Подписи на карте
uuid: 3f41c49f-8615-456a-b46d-24238948e511
license: cc by-sa
rights_owner: The Sokol contributors
keywords: [simulated annealing, local search]
allow_file_writing: true
limits:
  time_limit: 6
  memory: 512
