"""The words for each code of a finding. `docs/hints.md` lists the codes, in the same groups.

Results are stored with their codes, so a code that has been released keeps its entry and fields.
"""

from collections.abc import Callable

from sokol_i18n import N_, ngettext

_OWN_WORDS = "{text}"  # the finding comes with them, in every language

# A function chooses the plural form, by the finding's `count`.
WORDS: dict[str, str | Callable[[int], str]] = {
    # The package's words
    "known_mistake": _OWN_WORDS,
    "case_hint": _OWN_WORDS,
    # The output, repaired
    "prompt": N_(
        "input() prints its prompt, and the judge takes that for part of the answer. "
        "Call input() with nothing in the brackets."
    ),
    "extra_output": N_(
        "The program prints something besides the answer, and is accepted without it. The judge "
        "reads all of the output, so anything else, such as a prompt or a debugging print, must "
        "go to the error stream: {to_stderr}."
    ),
    "label": N_(
        "The answer is printed with a label, a prompt or other words around it. "
        "Print only the values that the statement asks for."
    ),
    "printed_list": N_(
        "A whole list, tuple or array is printed, with its brackets. "
        "Print only its items, as print(*items) does."
    ),
    "printed_slice": N_(
        "The values are printed with brackets, as a whole slice or array is. Print them one by one."
    ),
    "printed_bytes": N_(
        "A slice of letters is printed as their numbers, in brackets. Print string(letters)."
    ),
    "separators": N_(
        "The values are printed with commas or other marks. Separate them by spaces alone."
    ),
    "decimal_comma": N_("Numbers are printed with a decimal comma. Print a decimal point."),
    "run_together": N_(
        "The values run together. Put a space or a line break between each two of them."
    ),
    "whole_as_float": N_("Whole numbers are printed with .0 at the end. Print them as integers."),
    "numbered_lines": N_("Each line starts with its own number. Print only the values."),
    "other_word": N_("Another word is printed in place of the statement's own, such as YES or NO."),
    "counts_from_zero": N_(
        "The output is accepted once 1 is added to each number, as if it counted from 0 where the "
        "statement counts from 1."
    ),
    "counts_from_one": N_(
        "The output is accepted once 1 is taken from each number, as if it counted from 1 where "
        "the statement counts from 0."
    ),
    "first_line_missing": N_(
        "The first line of the answer is missing, such as a YES or a count before the values. "
        "The rest is right."
    ),
    "stops_early": N_("The output is right as far as it goes, but its end is missing."),
    "only_last_line": N_("Only the last line of the answer is printed. The others are missing."),
    "wrong_order": N_(
        "The right values are printed in the wrong order. Follow the statement's Output section."
    ),
    "to_error_stream": N_(
        "The answer goes to the error stream, which the judge does not read. "
        "Print it to the standard output: {to_stdout}."
    ),
    "last_input": N_(
        "An input() at the end waits for a key, but nobody is there to press one. Remove it."
    ),
    "failing_status": N_(
        "The answer is right, but the program then exits with a status other than 0, which counts "
        "as a crash. End with 0."
    ),
    # The output, as it is
    "wrong_verb": N_(
        "A Printf format does not fit its values, so Go prints %! and a complaint. "
        "Each value needs one verb: %d for an integer, %f for a float64, %s for a string."
    ),
    "format_needs_printf": N_("A format is printed as it stands. Only Printf fills one in."),
    "format_needs_percent": N_(
        "A format is printed as it stands. Follow it with % and the values, not with a comma."
    ),
    "format_needs_f": N_(
        'The braces are printed as they stand. An f-string starts with f, as in f"{{x}}".'
    ),
    "printed_iterator": N_(
        "A generator or a map object is printed, not its items. Write print(*items)."
    ),
    "printed_function": N_("A function is printed, not its result. Call it with round brackets."),
    "rounded": N_(
        "Every wrong number is the right one cut to fewer digits, and the statement allows a "
        "smaller error. Keep and print more digits."
    ),
    "off_by_one": N_("Every wrong number is off by exactly one, and all in the same direction."),
    "constant_factor": N_(
        "Every wrong number is the right one multiplied by a factor of {factor}."
    ),
    "not_a_number": N_(
        "The program prints NaN or infinity. They come from dividing by 0, from the root or the "
        "logarithm of a negative number, or from an overflow."
    ),
    "same_everywhere": N_(
        "The program prints the same on every case, as if its data were built in. "
        "Read each case from the standard input."
    ),
    "never_prints": N_(
        "The program never prints its answer. A value that is returned is not printed."
    ),
    "timeit_not_run": N_(
        "Code under %timeit or %%timeit is not run here. Remove the magic, or write %%time."
    ),
    "never_called": N_(
        "The program defines a function and never calls it. "
        "Call it at the end of the file, with brackets and no indent, as in main()."
    ),
    "misspelt_guard": N_(
        'The test that starts the program is never true. It must read: if __name__ == "__main__":'
    ),
    # The source, changed and run again
    "uses_files": N_(
        "The program uses a file in place of the standard input or the standard output, and passes "
        "once it uses those. The case comes as if typed, and the answer must be printed."
    ),
    "not_flushed": N_(
        "The output stays in a bufio.Writer. Call its Flush() before the program ends; "
        "os.Exit skips a deferred Flush()."
    ),
    "caret_for_power": N_(
        "^ is the bitwise exclusive or, not a power. In {language}, a power is {power}."
    ),
    "whole_division": N_(
        "Two integers are divided, so the fraction is lost. "
        "Make one of them a floating-point number before dividing."
    ),
    "floor_division": N_(
        "// is integer division, which drops the fraction. With / in its place, the program passes."
    ),
    "shared_rows": N_(
        "[[...]] * n repeats the same list n times, so a change to one row changes them all. "
        "Write [[...] for _ in range(n)]."
    ),
    "best_not_copied": N_(
        "The best state is not kept: the assignment gives the current list a second name, and "
        "every later move changes both. Save a copy, as in best = state.copy()."
    ),
    "randint_end": N_(
        "An index is past the end, and random.randint(a, b) can return b itself. "
        "With b - 1 in its place, the program passes."
    ),
    "no_wrap_around": N_(
        "The index i + 1 is past the end at the last item. "
        "With (i + 1) % n, which wraps round to the first, the program passes."
    ),
    "scan_needs_address": N_(
        "A Scan call is given a value, so it reads nothing. Give it the variable's address, with &."
    ),
    "scan_line_end": N_(
        "A Scan call fails at the end of a line, and its error is ignored. "
        "Scanf and Scanln must match the input line by line; Scan and Fscan skip line ends."
    ),
    "scan_wrong_type": N_(
        "A Scan call finds something else than its variable can hold, and its error is ignored. "
        "Every value of the input must be read in its turn: a name into a string, and a number "
        "that is not whole into a float64."
    ),
    "scan_past_input": N_(
        "A Scan call finds no input left, and its error is ignored. Either the program reads more "
        "than the case has, or a bufio reader has taken the rest: all reads must go through one."
    ),
    # Limits
    "budget_too_long": N_(
        "The program gives itself {seconds} s, and the time limit is {limit} s. "
        "With {tried} s it passes."
    ),
    "numba_compiles": N_(
        "numba spends {seconds} s on compiling, and the time limit is {limit} s. Without that the "
        "program would be in time. Each case compiles afresh, even with cache=True."
    ),
    "long_log": N_(
        "The program printed {lines} lines before it was stopped, far more than the answer has. "
        "Printing at every step takes much longer than the step does."
    ),
    "slow_scan": N_(
        "fmt.Scan reads the input byte by byte, which is slow on a large one. "
        "Read with fmt.Fscan from a bufio.NewReader(os.Stdin)."
    ),
    "flood": N_(
        "The program prints far more than an answer, as when it logs every step or prints in an "
        "endless loop. Lines on the error stream that start with the word trace do not count."
    ),
    "idle": _OWN_WORDS,
    "both_wait": _OWN_WORDS,
    "replies_unread": _OWN_WORDS,
    # Crashes: input, output and imports
    "missing_file": N_(
        "The program opens a file that is not there. The case comes on the standard input, as if "
        "typed. A data file of your own must be handed in with the program, in a folder or a zip."
    ),
    "read_only": N_(
        "The program writes a file, and its folder is read-only here. "
        "The judge reads only the standard output."
    ),
    "no_arguments": N_(
        "The program asks for command-line arguments, and it is given none. "
        "The case comes on the standard input; give each option a default."
    ),
    "left_breakpoint": N_(
        "The program stopped in the debugger, where nobody answers it. Take breakpoint() out."
    ),
    "past_the_input": N_(
        "The program asks for another line, and the input has ended. "
        "Compare what it reads with the statement's Input section."
    ),
    "no_screen": N_("The program opens a window, and there is no screen here. Remove the drawing."),
    "pandas_draws": N_("pandas cannot draw here. Remove the call of plot(), hist() or boxplot()."),
    "only_pretends_to_draw": N_(
        "matplotlib only pretends to draw here, and computes nothing. Do the work of {name} in "
        "your own code."
    ),
    "needs_pypy": N_(
        "Only PyPy has the module {name}: remove its import and its calls, or make #!pypy3 the "
        "program's first line."
    ),
    "library_not_allowed": N_(
        "The program imports {name}, but in this problem {language} may use only {libraries}."
    ),
    "not_installed": N_(
        "The program imports a module that is not installed here. {language} has only {libraries}. "
        "If the name is spelt right, remove the import, or hand the module in with the program."
    ),
    # Crashes: text that becomes numbers
    "not_whole": N_(
        "int() is given a number that is not whole. If the statement allows such a number there, "
        "read it with float()."
    ),
    "line_not_split": N_(
        "A line with several values is converted as one number. "
        "split(), with nothing in the brackets, takes it apart at its spaces."
    ),
    "empty_string": N_(
        "An empty string is converted to a number. Either the input has ended or the line is "
        "empty; and split() with no argument drops extra spaces, where split(' ') does not."
    ),
    "not_a_numeral": N_(
        "The word “{word}” is converted to a number, and is not one. "
        "Check what each line holds in the statement's Input section."
    ),
    "no_values_read": N_(
        "The program expects values on a line, and gets none: the input has ended, or the line is "
        "empty."
    ),
    "values_in_line": N_(
        "A line of the input has another number of values than there are variables for it. "
        "Check what each line holds in the statement's Input section."
    ),
    "values_to_unpack": N_(
        "A line or a list has another number of values than there are variables for it."
    ),
    # Crashes: names
    "cyrillic_letter": N_(
        "This name has a Cyrillic letter, which may only look like the Latin one that is meant. "
        "Type the name again."
    ),
    "not_imported": N_("{name} is used without being imported."),
    "undefined_name": N_("The name {name} is used where nothing has defined it."),
    "unassigned_local": N_(
        "A function reads its own variable before giving it a value. Any name that a function "
        "assigns is its own, unless a `global` or `nonlocal` line says otherwise."
    ),
    # Crashes: arithmetic
    "exp_overflow": N_(
        "exp() overflows, since its argument is above 709. "
        "exp(-Δ / T) does so only if Δ is far below 0, or if the minus sign is missing."
    ),
    "temperature_zero": N_(
        "The temperature is 0, and the program divides by it. It must stay above 0 throughout."
    ),
    "division_by_zero": N_("A divisor is 0."),
    "outside_domain": N_(
        "A function is given a number outside its domain: sqrt takes no negative number, log only "
        "a positive one, and acos one from -1 to 1."
    ),
    # Crashes: types
    "join_needs_strings": N_(
        'join() takes only strings. Write " ".join(map(str, items)), or print(*items).'
    ),
    "not_a_list": N_(
        "map(), zip() and generators do not give lists. Wrap the result in list(...)."
    ),
    "float_as_index": N_(
        "A float is used as a count or an index, which must be an integer. "
        "/, float() and 1e6 all give floats; // and int() give integers."
    ),
    "list_as_number": N_("A whole list or tuple is used as if it were one number."),
    "none_value": N_(
        "A value is None. That is what a function gives if it ends without return, and what "
        "sort(), shuffle() and append() give, since they change their list in place."
    ),
    "string_as_number": N_(
        "A string is mixed with numbers. input() and split() give strings; int() and float() "
        "convert one to a number, and str() does the reverse."
    ),
    "sequence_multiplied": N_(
        "A list, or a string that was not converted, is multiplied as if it were a number."
    ),
    "module_called": N_(
        "A module is called like a function. Name the function too, as in random.random()."
    ),
    "value_called": N_(
        "A value is called like a function. Either a variable has taken a function's name, such as "
        "sum or max, or the round bracket needs a * before it or should be a square one."
    ),
    "function_as_value": N_(
        "A function is used as if it were a value. Either the round brackets of its call are "
        "missing, or its name hides the module or the variable that is meant."
    ),
    "immutable": N_(
        "A string or a tuple cannot be changed in place. Make it a list first, with list(...)."
    ),
    "write_needs_text": N_("write() takes only a string. Convert the value first, or use print()."),
    "no_self": N_("A method has no self. It must be the first parameter, as in def step(self)."),
    "no_constructor": N_(
        "The class has no constructor. Its name is __init__, with two underscores each side."
    ),
    "wrong_arguments": N_(
        "A function is called with other arguments than it takes. "
        "Compare the call with its definition."
    ),
    "number_as_list": N_(
        "A single number is used where several values are needed, such as a list or a range."
    ),
    "tuple_as_index": N_(
        "A list is given a tuple for an index. A list of lists takes one index at a time: a[i][j]."
    ),
    "list_as_key": N_("A list cannot be in a set or be a dictionary's key. Make it a tuple first."),
    "list_as_string": N_(
        "A list of lines or words is treated as one string. Call the method on each item."
    ),
    "no_attribute": N_(
        "A value has no method or field of the name {name}. Either the name is wrong, or the value "
        "is not of the type that you expect."
    ),
    # Crashes: lists, dictionaries and arrays
    "nothing_to_choose": N_("A list or a range is empty, or too short to choose from."),
    "bad_weights": N_(
        "The weights of a random choice are not valid. None may be negative or NaN, their "
        "total must be above 0, and numpy wants them divided by that total."
    ),
    "array_shape": N_(
        "An array has another shape than numpy needs here. Print its .shape to see which."
    ),
    "array_as_condition": N_(
        "A whole array stands where one truth value is needed, as in an if or a comparison."
    ),
    "not_there": N_("A key or a value is looked up where it has not been put."),
    "changed_in_loop": N_(
        "A set or a dictionary is changed in a loop over it. Loop over a copy: list(items)."
    ),
    "nil_map": N_("A map is used before it is made with make(...)."),
    "negative_index": N_(
        "An index is negative. Go does not count those from the end, and % keeps the sign: "
        "on a ring, the item before i is (i + n - 1) % n."
    ),
    "empty_list": N_("The list or the string is empty, so it has no first or last item."),
    "empty_slice": N_(
        "A slice is empty when it is indexed. Its length is what make was given at the time, "
        "and only append adds to it."
    ),
    "assigned_past_the_end": N_(
        "An index is past the end. A list of n items has the indices 0 to n - 1, and assigning "
        "does not make it longer; append() does."
    ),
    "index_from_input": N_(
        "A number from the input is used as an index just as it was read, and is past the end. "
        "The indices of n items count from 0 to n - 1."
    ),
    "past_the_end": N_(
        "An index is past the end. n items have the indices 0 to n - 1, and there is no index n."
    ),
    "recursion": N_(
        "The recursion is deeper than Python allows. If it does end, raise the limit with "
        "sys.setrecursionlimit(10**6), or use a loop with a stack of your own."
    ),
    # Compile errors
    "not_utf8": _OWN_WORDS,
    "indentation": N_(
        "The indentation does not fit the blocks. A block follows a line that ends with a colon, "
        "and all its lines are indented by the same number of spaces, with no tabs among them."
    ),
    "odd_character": N_(
        "The code has a character that is no part of the language. It may look like a space, a "
        "quote or a minus, as after copying from a document or a web page. Type it again."
    ),
    "notebook_line": N_(
        "Lines that start with ! or % work only in a notebook. Remove them from a .py file."
    ),
    "brackets": N_("The brackets do not pair up."),
    "single_equals": N_("= assigns a value. To compare two values, write ==."),
    "print_statement": N_("This is Python 3, where print needs brackets: print(x)."),
    "else_if": N_("Python writes else if as one word: elif."),
    "no_colon": N_("A line that starts a block, such as if, for or def, must end with a colon."),
    "c_operator": N_("Python has no &&, || or ++. Write and, or and += 1."),
    "int_meets_float": N_(
        "Go never converts numbers by itself. Write float64(n) where an int meets a float64."
    ),
    "build_ignored": N_(
        "A line such as //go:build ignore or // +build ignore tells Go to leave its file out, so "
        "remove it from the program's files."
    ),
    "no_header": N_(
        "{name} is not installed here, where {language} has only its standard library: remove the "
        "#include, or hand the header in with the program."
    ),
    "unused": N_("Go refuses a variable or an import that is never used. Remove it, or use it."),
    # Searches
    "cost_disagrees": N_("On {case} the `cost` in the trace disagrees with the judge."),
    "invalid_state": N_("On {case} the first invalid state that Sokol finds is at step {step}."),
    "acceptance_rule": N_(
        "On {case} worsening moves get likelier as the temperature falls from {hot} to {cold}, "
        "where they should get rarer. So the rule of acceptance is wrong, and no temperature will "
        "help: a worsening move is accepted if random() < exp(-Δ / T)."
    ),
    "never_moves": N_(
        "The search never moves: on {case} nothing differs from the start. Check that a move "
        "changes a copy of the state: `next := cur` in Go and `new = cur` in Python only give it a "
        "second name."
    ),
    "best_not_kept": N_(
        "The best state is not kept. On {case} the search reached {lowest}, but the judge finds "
        "{cost} for the state printed. Save a copy of the best state, not a reference to the "
        "current one, and print that."
    ),
    "too_hot": N_(
        "The search is still hot at the end: on {case} it keeps worsening until it stops. Either "
        "the last temperature is too high, or worsening moves are not accepted with the chance "
        "exp(-Δ / T), as after a slip in its sign."
    ),
    "too_cold": N_(
        "The search is too cold at the start: on {case} it takes hardly any move that is not a "
        "gain. Either the first temperature is too low, or worsening moves are not accepted "
        "with the chance exp(-Δ / T)."
    ),
    "frozen": N_(
        "The search is frozen for most of the run: on {case} nothing changes in the last "
        "{frozen}% of it."
    ),
    "still_improving": N_(
        "The search was still gaining when it stopped: on {case} its best improved by {gain} in "
        "the last fifth of the run."
    ),
    "converged_early": N_(
        "The population converged early: on {case} it lost its variety, and the second half of the "
        "run gained only {gain}."
    ),
    "no_selection": N_(
        "Selection does not favour the better members: on {case} the population's mean goes from "
        "{first_mean} to {last_mean}, though its members differ and inherit from their parents."
    ),
    "too_much_mutation": N_(
        "Children are far from every parent: on {case} a child has {mutated} of its {genes} genes "
        "from neither of the two nearest earlier words. Records set in the last {sent} "
        "evaluations: {records}. Either mutation changes that much, or crossover moves genes from "
        "their places."
    ),
    "no_mixing": N_(
        "Children do not combine two parents: on {case}, {mixed}% of those examined have six or "
        "more genes from a second one, which chance explains. That is no fault, unless you meant "
        "to have crossover."
    ),
    "worse_than_baseline": lambda count: ngettext(
        "The result is worse than the baseline on {poor} of {count} case.",
        "The result is worse than the baseline on {poor} of {count} cases.",
        count,
    ),
    "no_better_than_baseline": lambda count: ngettext(
        "The result is no better than the baseline on {poor} of {count} case.",
        "The result is no better than the baseline on {poor} of {count} cases.",
        count,
    ),
    # The judging
    "machine_busy": N_(
        "The machine was too busy to give the program all the time that it measured by its "
        "clock, so the score may be lower than on a quiet one."
    ),
    "program_chosen": _OWN_WORDS,
    "earlier_hint": _OWN_WORDS,  # stored before hints had codes
}
# Each of these follows the words, if the finding has a value of that name.
DETAILS = {
    "printed": N_("It printed “{printed}”."),
    "error": N_("Go says: “{error}”."),
    "accepted": N_("It never accepts under {accepted}% of worsening moves."),
    "last_agreed_step": N_("They agree up to step {last_agreed_step}."),
    "wrong_step": N_(
        "At step {wrong_step} the program says {claimed}, and the judge finds {cost}. Check Δ and "
        "the cost function against the statement."
    ),
    "last_claimed": N_(
        "Its trace ends at {last_claimed}, and the judge finds {cost}. Unless the trace counts in "
        "other units, Δ is wrong or the state printed is not the best one. End the trace lines "
        "with `state=` and the solution, and Sokol will find the step."
    ),
    "complaint": N_("The validator says: {complaint}."),
    "last_valid_step": N_("The one at step {last_valid_step} was valid."),
    "best_step": N_("The better state is at step {best_step}."),
    "accepted_hot": N_(
        "It accepts {accepted_hot}% of worsening moves in the hottest third of the run, and "
        "{accepted_cold}% in the coldest."
    ),
    "most_accepted": N_("It never accepts over {most_accepted}% of worsening moves."),
    "last_climb": N_("At the end it still worsens by {last_climb} from line to line, on average."),
    "unchanged_part": N_("Nothing changes in the last {unchanged_part}% of the run."),
    "same_cost": N_("Every line of the trace has cost={same_cost}."),
    "same_words": N_("Words sent: {same_words}, all the same."),
    "time_used": N_("The slowest case took at most {time_used}% of the time limit."),
    "rounds_used": N_("It sent {rounds_used}% of the lines that it may send."),
    "repeated": N_("Repeats of an earlier word: {repeated} of {evaluations} evaluations."),
    "last_diversity": N_("Its diversity fell from {first_diversity} to {last_diversity}."),
    "parent_rank": N_(
        "On average {parent_rank}% of a parent's generation was better than it, where a blind "
        "choice gives 50%."
    ),
    "tune": N_("`{tune}` tries other values of the program's settings."),
    "remark": N_("On {case}: {remark}."),
    "example_trace": N_(
        "To learn why, print a line such as `{example_trace}` to the error stream every so many "
        "steps."
    ),
}
