// answer: 0
#include <stdio.h>

int main(void) {
    printf("%.1f\n", -0.0);
}
