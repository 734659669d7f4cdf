problem_format_version: 2025-09
type: pass-fail
name:
  en: Lap Time
  ru: Время круга
uuid: ea766178-0273-458e-9c9f-54f743ab34ee
license: cc by-sa
rights_owner: The Sokol contributors
keywords: [geometry, fitness function]
allow_file_writing: true
limits:
  time_limit: 3
  memory: 512
