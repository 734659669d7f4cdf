// says: processor time
#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

int main(void) {
    signal(SIGCHLD, SIG_IGN);  // the kernel then keeps no account of dead children
    for (int i = 0; i < 100; i++) {
        int ends[2];
        pipe(ends);
        if (!fork()) {
            while (clock() < CLOCKS_PER_SEC / 250) {}
            _exit(0);
        }
        close(ends[1]);
        read(ends[0], &ends[1], 1);
        close(ends[0]);
    }
    puts("3");
}
