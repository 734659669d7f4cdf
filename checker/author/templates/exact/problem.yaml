problem_format_version: 2025-09
type: pass-fail
name: Exact
uuid: 5d1c1f7e-8a0b-4c53-9f0e-1b6f6f0c2a01
allow_file_writing: true
limits:
  time_limit: 2
  memory: 512
