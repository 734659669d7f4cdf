// says: SIGABRT
#include <assert.h>

int main(void) {
    assert(1 + 2 == 4);
}
