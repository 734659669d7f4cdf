"""C and C++."""

from sandbox.languages.record import Language, shell

_EMPTY_MAIN = "int main() {\n    // <advice>\n    return 0;\n}\n"

C = Language(
    code="c",
    title="C",
    names=("c",),
    package_codes=("c",),
    extensions=(".c",),
    # gcc 14 made these warnings errors, and published solutions rely on their being warnings.
    compile=shell(
        "exec gcc -std=gnu17 -O2 -pipe -Wno-error=implicit-function-declaration "
        '-Wno-error=implicit-int -I. -o program "$@" -lm'
    ),
    run=("<work>/program",),
    self_test=(
        '#include <stdio.h>\nint main(void) { int a, b; scanf("%d %d", &a, &b); '
        'printf("%d\\n", a + b); }\n'
    ),
    packages=("gcc", "libc6-dev"),
    tool="gcc",
    entry_points=("main.c",),
    headers=(".h",),
    needs_utf8=False,
    grammar="c",
    starter=f"#include <stdio.h>\n\n{_EMPTY_MAIN}",
    flush="fflush(stdout)",
)

CPP = Language(
    code="cpp",
    title="C++",
    names=("cpp", "c++"),
    package_codes=("cpp",),
    extensions=(".cpp", ".cc", ".cxx", ".c++", ".C"),
    compile=shell('exec g++ -std=gnu++23 -O2 -pipe -static -I. -o program "$@"'),
    run=("<work>/program",),
    self_test=(
        "#include <iostream>\n"
        "int main() { int a, b; std::cin >> a >> b; std::cout << a + b << '\\n'; }\n"
    ),
    packages=("g++",),
    tool="g++",
    entry_points=("main.cpp",),
    headers=(".h", ".hpp", ".hh", ".hxx"),
    needs_utf8=False,
    grammar="cpp",
    starter=f"#include <iostream>\n\n{_EMPTY_MAIN}",
    flush="std::cout << std::flush",
    crash=r"^terminate called",
    out_of_memory=r"^terminate called after throwing an instance of 'std::bad_alloc'",
)
