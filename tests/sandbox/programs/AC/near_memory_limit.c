#include <stdio.h>

int main(void) {
    static volatile char data[56 << 20];
    for (int i = 0; i < sizeof data; i += 4096) data[i] = 1;
    puts("3");
}
