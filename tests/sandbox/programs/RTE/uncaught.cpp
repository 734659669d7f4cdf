// says: no such lap
#include <stdexcept>

int main() {
    throw std::runtime_error("no such lap");
}
