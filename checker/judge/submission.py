"""The old names of `checker.submission`, until their last users have moved."""

from checker.submission.read import read_submission as read_submission
from checker.submission.source import UnknownLanguage as UnknownLanguage
from checker.submission.source import language_for as language_for
from checker.submission.source import program_source as program_source
from checker.submission.source import submission_source as submission_source
