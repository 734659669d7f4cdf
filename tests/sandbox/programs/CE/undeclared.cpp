// says: undeclared.cpp:
int main() {
    return lap;
}
