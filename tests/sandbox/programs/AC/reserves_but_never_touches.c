#include <stdio.h>
#include <stdlib.h>

int main(void) {
    char *volatile data = malloc(512 << 20);
    data[0] = 1;
    puts("3");
}
