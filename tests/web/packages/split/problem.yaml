problem_format_version: 2025-09
type: scoring
name: Split
uuid: 5b0a54c2-0f0e-4a4b-8a53-7d1c5f0e1a03
limits: {time_limit: 1, memory: 128}
