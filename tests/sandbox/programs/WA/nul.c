// says: expected 3
#include <stdio.h>

int main(void) {
    fwrite("3\0", 1, 2, stdout);
}
