// says: processor time
int main() {
    for (volatile int on = 1; on;) {}
}
