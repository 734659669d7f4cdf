#include <stdlib.h>

int main(void) {
    for (int i = 0; i < 250000; i++) *(volatile char *)malloc(4000) = 1;
}
