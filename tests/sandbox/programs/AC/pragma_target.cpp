#pragma GCC optimize("O3,unroll-loops")
#ifdef __x86_64__
#pragma GCC target("avx2,bmi2,popcnt")
#endif
#include <iostream>
#include <set>
#include <vector>
int main() {
#ifndef ONLINE_JUDGE
    freopen("input.txt", "r", stdin);
#endif
    std::vector<int> numbers(2);
    std::cin >> numbers[0] >> numbers[1];
    std::cout << *std::set<int>{numbers[0] + numbers[1]}.begin();
}
