// Works until a budget is spent, by the clock that is named, and prints the processor time.
#include <atomic>
#include <cstdio>
#include <future>
using namespace std;
using namespace chrono;

int main(int, char **words) {
    string way = words[1];
    duration<double> budget(stod(words[2]));
    double before = clock();
    auto start = steady_clock::now();
    mutex guard;
    unique_lock lock(guard);
    condition_variable never;
    if (way == "chrono") {
        for (auto end = system_clock::now() + budget; system_clock::now() < end;) {}
    } else if (way == "sleeps") {
        this_thread::sleep_until(start + budget / 2);
        if (never.wait_for(lock, budget / 2) != cv_status::timeout) return 1;
        return printf("%f\n", (steady_clock::now() - start) / budget), 0;
    } else {
        atomic<bool> stop;
        auto work = async(launch::async, [&] { while (!stop) {} });
        if (way == "future") work.wait_for(budget);
        else never.wait_for(lock, budget, [] { return false; });
        stop = true;
    }
    printf("%f\n", (clock() - before) / CLOCKS_PER_SEC / budget.count());
}
