#include <algorithm>
#include <cmath>
#include <iostream>
#include <vector>

int main() {
    int n;
    double grip, push, top;
    std::cin >> n >> grip >> push >> top;
    std::vector<double> step(n), radius(n), speed(n);
    for (int i = 0; i < n; i++) std::cin >> step[i] >> radius[i];
    for (int i = 0; i < n; i++) speed[i] = std::min(top, std::sqrt(grip * radius[i]));
    for (int k = 0; k < 2 * n; k++) {
        int i = k % n, j = (k + 1) % n;
        speed[j] = std::min(speed[j], std::sqrt(std::pow(speed[i], 2) + 2 * push * step[i]));
    }
    double time = 0;
    for (int i = 0; i < n; i++) time += 2 * step[i] / (speed[i] + speed[(i + 1) % n]);
    std::cout << std::fixed << time << std::endl;
}
