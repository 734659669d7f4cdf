"""The keys that each of the format's YAML files may hold.

These are written for pydantic's core: importing its model classes would add a fifth to the
time of a whole `sokol check`.
"""

from collections.abc import Collection

from pydantic_core import CoreSchema, PydanticCustomError, SchemaValidator
from pydantic_core import core_schema as cs


def keys(*required: str, **fields: CoreSchema) -> CoreSchema:
    """A map with no keys but these. A key that is left empty counts as absent."""
    schema = cs.typed_dict_schema(
        {name: cs.typed_dict_field(f, required=name in required) for name, f in fields.items()},
        extra_behavior="forbid",
    )
    return cs.no_info_before_validator_function(
        lambda value: well_spelt(_without_empty(value), fields), schema
    )


def well_spelt(value: object, known: Collection[str]) -> object:
    """The value as it is, unless its first unknown key is a slip of the hand for a known one."""
    if isinstance(value, dict) and (unknown := [str(key) for key in value if key not in known]):
        from difflib import get_close_matches

        if near := get_close_matches(unknown[0].lower(), known, 1, 0.8):
            raise PydanticCustomError("misspelt", "", {"key": unknown[0], "meant": near[0]})
    return value


def either(expected: str, *choices: CoreSchema) -> CoreSchema:
    return cs.union_schema(
        list(choices), custom_error_type="choice", custom_error_message=f"should be {expected}"
    )


def one_of(*words: str) -> CoreSchema:
    return cs.literal_schema(list(words))


def many(item: CoreSchema) -> CoreSchema:
    return cs.tuple_schema([item], variadic_item_index=0)


def one_or_many(item: CoreSchema) -> CoreSchema:
    return cs.no_info_before_validator_function(
        lambda value: value if isinstance(value, list) else [value], many(item)
    )


def _number(schema: CoreSchema) -> CoreSchema:
    """YAML reads `yes` as true, which would otherwise pass for 1."""
    return cs.no_info_before_validator_function(
        lambda value: str(value) if isinstance(value, bool) else value, schema
    )


def _without_empty(value: object) -> object:
    return {k: v for k, v in value.items() if v is not None} if isinstance(value, dict) else value


ANY = cs.any_schema()  # credits and the like, which no verdict depends on
FLAG = cs.bool_schema()
TEXT = cs.str_schema(coerce_numbers_to_str=True)
WORDS = many(TEXT)
NUMBER = cs.float_schema(allow_inf_nan=False)
COUNT = _number(cs.int_schema(gt=0, le=1 << 20))
SECONDS = _number(cs.float_schema(gt=0, le=86_400))
FACTOR = cs.float_schema(ge=1, le=1000)
TITLES = either("a title, or titles by language", TEXT, cs.dict_schema(TEXT, TEXT))
LICENSE = one_of(
    "unknown", "public domain", "cc0", "cc by", "cc by-sa", "educational", "permission"
)
RESOURCES = {
    "time_limit": SECONDS,
    "memory": COUNT,
    "output": COUNT,
    "code": COUNT,
    "compilation_time": COUNT,
    "compilation_memory": COUNT,
    "validation_time": COUNT,
    "validation_memory": COUNT,
    "validation_output": COUNT,
    "validation_passes": cs.int_schema(ge=2),
}
CONSTANT = either("a value, or a map with the key `value`", TEXT, cs.dict_schema(TEXT, TEXT))

PROBLEM = SchemaValidator(
    keys(
        "name",
        problem_format_version=TEXT,
        type=one_or_many(
            one_of("pass-fail", "scoring", "multi-pass", "interactive", "submit-answer")
        ),
        name=TITLES,
        uuid=TEXT,
        version=ANY,
        credits=ANY,
        source=ANY,
        license=LICENSE,
        rights_owner=TEXT,
        embargo_until=ANY,
        limits=keys(
            time_multipliers=keys(ac_to_time_limit=FACTOR, time_limit_to_tle=FACTOR),
            time_resolution=SECONDS,
            **RESOURCES,
        ),
        keywords=ANY,
        languages=one_or_many(TEXT),
        allow_file_writing=FLAG,
        constants=cs.dict_schema(cs.str_schema(pattern="^[a-zA-Z_][a-zA-Z0-9_]*$"), CONSTANT),
    )
)

INHERITED = {
    "args": WORDS,
    "input_validator_args": either(
        "a list of strings, or such lists by validator", WORDS, cs.dict_schema(TEXT, WORDS)
    ),
    "output_validator_args": WORDS,
    "input_visualizer_args": WORDS,
    "output_visualizer_args": WORDS,
    "full_feedback": FLAG,
}
CASE = SchemaValidator(keys(hint=TEXT, description=TEXT, **INHERITED))
GROUP = SchemaValidator(
    keys(
        max_score=either(
            "a number from 0 up, or `unbounded`",
            cs.float_schema(ge=0, allow_inf_nan=False),
            one_of("unbounded"),
        ),
        score_aggregation=one_of("pass-fail", "sum", "min"),
        require_pass=one_or_many(TEXT),
        static_validation_score=ANY,
        static_validator_args=ANY,
        description=TEXT,
        **INHERITED,
    )
)

# Beside the legacy version's own keys, these take the few that published packages commonly add.
GRADING = keys(objective=one_of("min", "max"), show_test_data_groups=FLAG)
LEGACY_PROBLEM = SchemaValidator(
    keys(
        problem_format_version=TEXT,
        type=one_of("pass-fail", "scoring"),
        name=TITLES,
        uuid=TEXT,
        author=ANY,
        source=ANY,
        source_url=ANY,
        license=TEXT,
        rights_owner=ANY,
        limits=keys(time_multiplier=FACTOR, time_safety_margin=FACTOR, **RESOURCES),
        validation=TEXT,
        validator_flags=TEXT,
        grading=GRADING,
        scoring=GRADING,
        keywords=ANY,
        languages=TEXT,
    )
)
LEGACY_FLAGS = either("a string, or a map of strings", TEXT, cs.dict_schema(TEXT, TEXT))
LEGACY_GROUP = SchemaValidator(
    keys(
        on_reject=one_of("break", "continue"),
        grading=one_of("default", "custom"),
        grader_flags=TEXT,
        input_validator_flags=LEGACY_FLAGS,
        output_validator_flags=LEGACY_FLAGS,
        accept_score=NUMBER,
        reject_score=NUMBER,
        range=TEXT,
    )
)
