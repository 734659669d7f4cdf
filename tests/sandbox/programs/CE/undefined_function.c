// says: undefined reference
int lap(void);

int main(void) {
    return lap();
}
