// says: 0x
#include <stdio.h>

int main(void) {
    printf("%a\n", 3.0);
}
