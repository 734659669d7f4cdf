// says: processor time
#include <unistd.h>

int main(void) {
    if (getppid() != 1) return 1;  // not in a sandbox
    for (int generation = 0; generation < 9; generation++) fork();
    for (;;) {}
}
