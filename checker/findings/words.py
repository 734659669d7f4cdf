"""The words for each code of a finding.

Results are stored with their codes, so a code that has been released keeps its entry and fields.
"""

from collections.abc import Callable

from sokol_i18n import N_

# A function chooses the plural form, by the finding's `count`.
WORDS: dict[str, str | Callable[[int], str]] = {
    # These come with their own words, in every language.
    "known_mistake": "{text}",
    "case_hint": "{text}",
    "program_chosen": "{text}",
    "earlier_hint": "{text}",  # stored before hints had codes
}
# A sentence that follows the words, if the finding has that value.
DETAILS = {"printed": N_("It printed “{printed}”.")}
