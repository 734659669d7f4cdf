#include <cstdio>
#include <vector>

int main() {
    std::vector<char> data(100 << 20, 1);
    std::fwrite(data.data(), 1, 1, stdout);
}
