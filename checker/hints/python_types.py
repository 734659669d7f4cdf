"""What a TypeError or an AttributeError means, by its message."""

from sokol_i18n import N_

TYPE_CAUSES = (
    (
        r"^TypeError: sequence item \d+: expected str instance",
        N_('join() takes only strings. Write " ".join(map(str, items)), or print(*items).'),
    ),
    (
        r"^TypeError: ('(map|zip|filter|generator)' object is not sub|object of type 'map' has no)",
        N_("map(), zip() and generators do not give lists. Wrap the result in list(...)."),
    ),
    (
        r"^TypeError: .*('float' object cannot be interpreted|indices must be .*(float|__index))",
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
        r"^TypeError: (write\(\) argument must be str|a bytes-like object is required)",
        N_("write() takes only a string, or only bytes. Convert the value first, or use print()."),
    ),
    (
        r"^TypeError: \w+\.\w+\(\) takes 0 positional arguments but 1",
        N_("A method has no self. It must be the first parameter, as in def step(self)."),
    ),
    (
        r"^TypeError: [A-Z]\w*\(\) takes no arguments",
        N_("The class has no constructor. Its name is __init__, with two underscores each side."),
    ),
    (
        r"^TypeError: .*\(\) (missing \d+ required|takes .* given|got an unexpected keyword)",
        N_(
            "A function is called with other arguments than it takes. "
            "Compare the call with its definition; a method's first parameter is self."
        ),
    ),
    (
        r"^TypeError: ('(int|float)' object is not iterable|cannot unpack non-iterable (int|fl))",
        N_("A single number is used where several values are needed. To count, use range(n)."),
    ),
    (
        r"^TypeError: ('(int|float)' object (is not subs|does not support)|object of type 'int')",
        N_(
            "A single number is used as a list. There is one index too many, "
            "or a variable has taken the name of a list."
        ),
    ),
    (
        r"^TypeError: list indices must be integers or slices, not tuple",
        N_("A list of lists takes one index at a time: a[i][j], not a[i, j]."),
    ),
    (
        r"^TypeError: .*unhashable type: '(list|set|numpy)",
        N_("A list cannot be in a set or be a dictionary's key. Make it a tuple first."),
    ),
    (
        r"^TypeError: (unsupported operand.*'(list|tuple)'|can't multiply sequence by|"
        r"can only concatenate (list|tuple)|.* not supported between .*'(list|tuple)')",
        N_(
            "A whole list or tuple is used as a number. Take one item by its index; "
            "only numpy's arrays do arithmetic item by item."
        ),
    ),
    (
        r"^AttributeError: 'list' object has no attribute '(split|strip)'",
        N_("A list of lines or words is treated as one string. Call the method on each item."),
    ),
    (
        r"^AttributeError",
        N_(
            "A value has no method or field of that name. Check the spelling, and that the value "
            "is of the type that you expect."
        ),
    ),
)
