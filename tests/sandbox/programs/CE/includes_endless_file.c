// compiler: short
// says: compiling took more than
#include "/dev/zero"

int main(void) {
    return 0;
}
