// says: idle
#include <unistd.h>

int main(void) {
    if (!vfork()) pause();
}
