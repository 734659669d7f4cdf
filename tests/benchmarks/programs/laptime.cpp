#include <cmath>
#include <cstdio>
#include <iomanip>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    int n;
    double lat, acc, brake, vmax, total = 0;
    cin >> n >> lat >> acc >> brake >> vmax;
    vector<double> x(n), y(n), v(n);
    for (int i = 0; i < n; i++) cin >> x[i] >> y[i];
    auto dist = [&](int i, int j) { return hypot(x[i] - x[j], y[i] - y[j]); };
    for (int i = 0; i < n; i++) {
        int p = (i + n - 1) % n, q = (i + 1) % n;
        double cross = fabs((x[i] - x[p]) * (y[q] - y[p]) - (y[i] - y[p]) * (x[q] - x[p]));
        v[i] = min(vmax, sqrt(lat * dist(p, i) * dist(i, q) * dist(p, q) / (2 * cross)));
    }
    for (int k = 0; k < 2 * n; k++) {
        int i = k % n, j = (k + 1) % n;
        v[j] = min(v[j], sqrt(v[i] * v[i] + 2 * acc * dist(i, j)));
    }
    for (int k = 2 * n; k > 0; k--) {
        int i = (k - 1) % n, j = k % n;
        v[i] = min(v[i], sqrt(v[j] * v[j] + 2 * brake * dist(i, j)));
    }
    for (int i = 0; i < n; i++) total += 2 * dist(i, (i + 1) % n) / (v[i] + v[(i + 1) % n]);
    cout << setprecision(12) << total << endl;
}
