// compiler: short
// says: compiling took more than
template <int n> constexpr long spin() {
    long total = 0;
    for (int i = 0; i < 200000; i++) total += i ^ n;
    return total;
}
template <int from, int count> constexpr long all = all<from, count / 2> + all<from + count / 2, count / 2>;
template <int from> constexpr long all<from, 1> = spin<from>();

int main() {
    return all<0, 4096>;
}
