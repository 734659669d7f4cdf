// says: no output
int main() {
    return 0;
}
