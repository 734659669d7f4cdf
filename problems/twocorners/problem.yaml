problem_format_version: 2025-09
type: pass-fail
name:
  en: Two Corners
  ru: Два угла
uuid: a3e0c6d4-27b9-4f1e-8c55-6d90f3b7e412
license: cc by-sa
rights_owner: The Sokol contributors
keywords: [map labelling, 2-SAT]
allow_file_writing: true
limits:
  time_limit: 2
  memory: 512
