#include <stdio.h>
#include <unistd.h>

int main(void) {
    if (fork()) return puts("3") < 0;
    for (int i = 0; i < 100000; i++)
        if (fork() > 0) _exit(0);
}
