"""Python exceptions whose message alone tells the cause. The first pattern that fits counts."""

from checker.judge.hints.streams import READS_A_FILE, WRITES_A_FILE
from sokol_i18n import N_

_CONVERTING = (
    r"^ValueError: (invalid literal for int\(\) with base 10|could not convert string.*?): b?"
)

PLAIN_CAUSES = (
    (r"^FileNotFoundError", READS_A_FILE),
    (r"^(OSError: .*Read-only file system|PermissionError: \[Errno 13)", WRITES_A_FILE),
    (
        r"^ModuleNotFoundError",
        N_(
            "The program imports a module that is not installed here. There are the standard "
            "library and, except under PyPy, numpy, scipy and numba. Remove the import or, if the "
            "module is your own, hand it in with the program."
        ),
    ),
    (
        r"^ValueError: invalid literal for int.* 10: b?'-?\d*(\.\d*|\.?\d*[eE]-?\d+)(\\n)?'",
        N_("int() is given a number that is not whole. Read such numbers with float()."),
    ),
    (
        _CONVERTING + r"'\S+ +\S",
        N_(
            "A whole line with several values is converted as one number. "
            "Split it first, as in a, b = map(int, input().split())."
        ),
    ),
    (
        _CONVERTING + r"'(\\n)?'",
        N_(
            "An empty string is converted to a number. Either the input has ended or the line is "
            "empty; and split() with no argument drops extra spaces, where split(' ') does not."
        ),
    ),
    (
        _CONVERTING + r"'[^\W\d]",
        N_(
            "A word, such as a name, is converted to a number. "
            "Check what each line holds in the statement's Input section."
        ),
    ),
    (
        r"^ValueError: (math domain error|expected a (nonnegative|positive|number in range))",
        N_(
            "A function such as sqrt, log or acos is given a number outside its domain. If "
            "rounding put it just outside, clamp it, as in max(0, x)."
        ),
    ),
    (
        r"^TypeError: sequence item \d+: expected str instance",
        N_('join() takes only strings. Write " ".join(map(str, items)), or print(*items).'),
    ),
    (
        r"^TypeError: ('(map|zip|filter|generator)' object is not sub|object of type 'map' has no)",
        N_("map(), zip() and generators do not give lists. Wrap the result in list(...)."),
    ),
    (
        r"^TypeError: .*('float' object cannot be interpreted|indices must be .*not .*float)",
        N_(
            "A float is used as a count or an index. / always gives a float, and so does 1e6: "
            "divide with //, or wrap the value in int(...)."
        ),
    ),
    (
        r"^TypeError: (int|float)\(\) argument must be .* not 'list'",
        N_("A whole list is converted to one number. Convert each item, as in map(int, items)."),
    ),
    (
        r"^TypeError: (unsupported operand.*'str'|'str' object cannot be interpreted|"
        r".* not supported between .*'str'|can only concatenate str|must be real number, not str|"
        r"can't multiply sequence by non-int of type 'str'|list indices .* not str)",
        N_(
            "A string is mixed with numbers. input() and split() give strings: convert them with "
            "int() or float(). To print text beside a number, put a comma between them."
        ),
    ),
    (
        r"^(Type|Attribute)Error: .*NoneType",
        N_(
            "A value is None. That is what a function gives if it ends without return, and what "
            "sort(), shuffle() and append() give, since they change their list in place."
        ),
    ),
    (
        r"^TypeError: 'module' object is not callable",
        N_("A module is called like a function. Name the function too, as in random.random()."),
    ),
    (
        r"^TypeError: '(int|float|list|str|tuple)' object is not callable",
        N_(
            "A value is called like a function. Either a variable has taken a function's name, "
            "such as sum or max, or a * is missing before a bracket."
        ),
    ),
    (
        r"^(Type|Attribute)Error: .*'(builtin_function_or_method|function|method)'",
        N_(
            "A function is used where its result is meant. Call it with round brackets, as in "
            "input().split(); and check that `from random import random` has not hidden a module."
        ),
    ),
    (
        r"^TypeError: '(str|tuple)' object does not support item assignment",
        N_("A string or a tuple cannot be changed in place. Make it a list first, with list(...)."),
    ),
    (
        r"^UnboundLocalError",
        N_(
            "A function reads a variable before it assigns it. To change a variable of the whole "
            "program, name it in a `global` line at the top of the function."
        ),
    ),
    (
        r"^NameError",
        N_("A name is used before it is defined. Check its spelling, and the order of the lines."),
    ),
    (
        r"^RecursionError",
        N_(
            "The recursion is deeper than Python allows. If it does end, raise the limit with "
            "sys.setrecursionlimit(10**6), or use a loop with a stack of your own."
        ),
    ),
)
