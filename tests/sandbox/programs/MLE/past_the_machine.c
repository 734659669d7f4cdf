#include <stdlib.h>

int main(void) {
    *(volatile char *)malloc(1UL << 44) = 1;
}
