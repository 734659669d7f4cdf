#include <stdio.h>

int main(void) {
    int a, b;
    fscanf(fopen("/dev/stdin", "r"), "%d %d", &a, &b);
    fprintf(fopen("/dev/stdout", "w"), "%d\n", a + b);
}
