// says: inf
#include <math.h>
#include <stdio.h>

int main(void) {
    printf("%f\n", INFINITY);
}
