#include <stdio.h>
#include <stdlib.h>

int main(void) {
    volatile char *data = malloc(70 << 20);
    for (int i = 0; i < 70 << 20; i += 4096) data[i] = 1;
    free((void *)data);
    puts("3");
}
