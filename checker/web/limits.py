"""How much the server takes from anyone."""

from datetime import timedelta

MIB = 1 << 20

REQUEST_BYTES = 2 * MIB  # from a stranger, and for any form but the two below
PROGRAM_BYTES = 32 * MIB  # a folder's zip may hold much that is then left out
PACKAGE_BYTES = 128 * MIB
TRIAL_INPUT_BYTES = MIB
KEPT_BYTES = 100 * MIB  # of one student's different files in a course
KEPT_FILES = 1000  # of one submission
COMMENT_CHARACTERS = 2000  # also of a reason for a decision

# For each student. The hourly limit also bounds what verdicts can tell about secret cases.
WAITING_SUBMISSIONS, WAITING_TRIALS = 5, 2
MINUTE, HOUR = timedelta(minutes=1), timedelta(hours=1)
SUBMISSION_RATES = {HOUR: 60, MINUTE: 10}
TRIAL_RATES = {HOUR: 120, MINUTE: 12}

# A submission that will wait this long, and whose programs are this slow, gets a trial first.
LONG_WAIT_S, SLOW_PROGRAM_S = 10, 10

JOB_ATTEMPTS = 5
LEAST_FREE_BYTES = 32 * MIB  # with less, a disk counts as full
