"""How large an answer may be. Anything larger is refused at once, with the limit in the message."""

LETTERS = 10_000  # in an answer typed as text
PIECES = 500  # numbers, symbols and operations in a formula
LINES = 60  # of working
DEPTH = 30  # brackets, powers or lists inside one another
ENTRIES = 100_000  # in all the lists of an answer
DIGITS = 3000  # in any number met on the way
FACTORIAL = 1000  # the largest n in n!
POWER = 100  # the highest power of anything that holds a symbol
LARGEST = 1e100  # of a final number; below its reciprocal, a number is 0
FUNCTION_SECONDS = 5  # of processor time, for one call of a student's function
STOPPED = f"was stopped after more than {FUNCTION_SECONDS} seconds"  # grading looks for these words
FORMULA_SECONDS = 0.7  # for one step of SymPy's work

TOO_DEEP = f"Your answer is nested more than {DEPTH} deep. Write it more simply."
TOO_LONG = f"Your answer is too long. The limit is {LETTERS} characters."
TOO_MANY = f"Your answer has too many entries. The limit is {ENTRIES}."
TOO_LARGE = (
    f"That is too large to work out. Numbers may have up to {DIGITS} digits, and n! goes up to "
    f"n = {FACTORIAL}. Check your powers and brackets."
)
