"""The final test: one submission of each student runs once on fresh cases, and that is the grade.

`grades.rules` says which submission counts. Every worker calls `schedule.sweep` now and then, which
enters the students whose deadlines have passed and queues whatever is missing: the job that makes
the cases (`making`), and a job for each entered submission (`running`). The sweep keeps nothing in
memory, so it needs nothing after a restart or a changed deadline.

A result belongs to a submission and a set of cases, not to a student. So whatever changes around
it, no submission gets a second run on the same cases.
"""
