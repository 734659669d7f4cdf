"""Python exceptions whose message alone tells the cause. The first pattern that fits counts."""

from checker.hints.python_types import TYPE_CAUSES
from checker.hints.streams import READS_A_FILE, WRITES_A_FILE
from sokol_i18n import N_

NOT_INSTALLED = N_(
    "The program imports a module that is not installed here. {language} has only {libraries}. "
    "Remove the import or, if the module is your own, hand it in with the program."
)
_CONVERTING = (
    r"^ValueError: (invalid literal for int\(\) with base 10|could not convert string.*?): b?"
)

PLAIN_CAUSES = (
    (r"^FileNotFoundError", READS_A_FILE),
    (r"^(OSError: .*Read-only file system|PermissionError: \[Errno 13)", WRITES_A_FILE),
    (
        r"^(TclError|(Import|ModuleNotFound)Error: .*(tkinter|libtk|turtle|pygame))",
        N_("The program opens a window, and there is no screen here. Remove the drawing."),
    ),
    (r"^ModuleNotFoundError", NOT_INSTALLED),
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
    *TYPE_CAUSES,
    (
        r"^(ValueError: (m..\(\) .* (is )?(an )?empty|empty range|Sample larger)|"
        r"IndexError: (pop from|Cannot choose from) (an )?empty)",
        N_(
            "A list or a range is empty, or too short to choose from. "
            "Check the smallest input that the statement allows, and treat it apart."
        ),
    ),
    (
        r"^ValueError: ([Pp]robabilities|Total of weights)",
        N_(
            "The weights of a random choice are not valid. None may be negative or NaN, their "
            "total must be above 0, and numpy wants them divided by that total."
        ),
    ),
    (
        r"^ValueError: ('?a'? must be 1-dim|operands could not be|setting an array element|"
        r"The truth value of an array)",
        N_("An array has another shape than numpy needs here. Print its .shape to see which."),
    ),
    (
        r"^ValueError: (too many|not enough) values to unpack",
        N_("A line or a list has another number of values than there are variables for it."),
    ),
    (
        r"^(KeyError|ValueError: .*not in list)",
        N_(
            "A value is looked up where it has not been put. Test for it with `in` first, and "
            "check its type: the string '1' is not the number 1."
        ),
    ),
    (
        r"^RuntimeError: (dictionary|Set) changed size",
        N_("A set or a dictionary is changed in a loop over it. Loop over a copy: list(items)."),
    ),
    (
        r"^IndexError",
        N_(
            "An index is past the end. A list of n items has the indices 0 to n - 1, "
            "and an empty one has none."
        ),
    ),
    (
        r"^ZeroDivisionError",
        N_("A divisor is 0. Check the formula; if 0 is possible, treat that case apart."),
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
