// says: idle
#include <signal.h>

int main(void) {
    raise(SIGSTOP);
}
