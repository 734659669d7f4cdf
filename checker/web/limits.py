"""How much the server takes from anyone."""

from datetime import timedelta

MIB = 1 << 20

REQUEST_BYTES = 2 * MIB  # any request but a package's upload
PACKAGE_BYTES = 128 * MIB
ROSTER_ROWS = 20_000
PICTURED_CASES = 3

# For each student. The hourly limit also bounds what verdicts can tell about secret cases.
WAITING_SUBMISSIONS = 5
SUBMISSION_RATES = ((10, "minute", timedelta(minutes=1)), (60, "hour", timedelta(hours=1)))

JOB_ATTEMPTS = 5
