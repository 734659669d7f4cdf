char table[200 << 20] = {1};

int main(void) {
    return table[0];
}
