#include <cstdio>

int main() {
    for (;;) std::fprintf(stderr, "%1000d\n", 3);
}
