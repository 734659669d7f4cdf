#include <stdio.h>

int depth(int n) {
    volatile char frame[1000] = {1};
    return n ? depth(n - 1) + frame[0] : 0;
}

int main(void) {
    printf("%d\n", depth(45000) / 15000);
}
