// says: allowed
#include <cstdio>

int main() {
    std::puts("3.0001");
}
