int main() {
    *(volatile char *)new char[1UL << 44] = 1;
}
