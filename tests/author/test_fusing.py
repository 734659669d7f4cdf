from checker.author.attempt import with_fused_products
from checker.judge.single import run_input
from checker.package.model import Program

# 0.1 * 10 rounds to 1, so each of these is 0 unless the product goes unrounded.
FUSED = {
    "left": "x = a*b + c",
    "right": "x = c +\n a*b",
    "minus": "x = -(-c - a*b)",
    "minus a constant": "x = a*10 - 1",
    "negated": "x = -(-(a * b) - c)",
    "accumulated": "x = c; x += a * b",
    "in a slice": "s := []float64{1}; s[0] -= a * b; x = -s[0]",
    "in a map": "m := map[int]float64{0: c}; m[0] += a * b; x = m[0]",
    "through a variable": "t, u := a*b, 2; _, _ = u, t/2; x = t + c",
    "through a function": "x = times(a, b) + c",
    "nested": "x = math.Abs(a*b+c) * 1",
    "a named type": "x = float64(metres(a)*metres(b) + metres(c))",
    "calls keep their order": "x = next() + next()*next()",
}
ROUNDED = {
    "converted": "x = float64(a*b) + c",
    "converted in a variable": "t := float64(a * b); x = t + c",
    "a constant": "const k = 0.1*10 - 1; x = k",
    "integers": "n := 3; n += n * n; x = float64(n*2 - 24)",
    "a changing variable": "t := a * b; t++; p := &t; x = *p - 2",
    "a function as a value": "f := passed; x = float64(f(a, b)) + c",
}
PROGRAM = """package main
import ("fmt"; "math")
type metres float64
var queue = []float64{-1, 0.1, 10}
func next() (x float64) { x, queue = queue[0], queue[1:]; return }
func times(a, b float64) float64 { return a * b }
func passed(a, b float64) float64 { return a * b }
func main() {
    var a, b, c, x float64
    fmt.Scan(&a, &b, &c)
%s
}"""


def test_only_what_the_language_allows_is_fused(make_problem, box):
    problem, lines = make_problem(), FUSED | ROUNDED
    body = "\n".join(f"{{ {line}; fmt.Println(x) }}" for line in lines.values())
    program = Program("a.go", {"a.go": (PROGRAM % body).encode()})
    result = run_input(problem, with_fused_products(problem, program, box), box, b"0.1 10 -1\n")
    assert result.cases, result.message
    printed = map(float, result.cases[0].transcript.output.split())
    assert dict(zip(lines, printed, strict=True)) == {k: 2**-54 * (k in FUSED) for k in lines}
